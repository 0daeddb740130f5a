import { nextStep } from '../../src-shared/campaign/progress.ts';
import type { CampaignSummary } from '../../src-shared/campaign/summary.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import type { Library } from './library.ts';
import type { CampaignLog } from './log.ts';
import { runCampaign } from './loop.ts';
import type { Parts } from './run.ts';

export interface Activity {
  /** Which process drives the campaign now. */
  running: 'here' | 'elsewhere' | null;
  /** What ended the last run, when that could not be written to the log: a full disk, say. */
  fault: string | null;
}

/** Runs the loop on saved campaigns, in the background, and stops it. */
export class Driver {
  readonly #library: Library;
  readonly #partsFor: (id: string) => Parts;
  readonly #runs = new Map<string, { stop: AbortController; ended: Promise<void> }>();
  readonly #faults = new Map<string, string>();

  constructor(library: Library, partsFor: (id: string) => Parts) {
    this.#library = library;
    this.#partsFor = partsFor;
  }

  /**
   * Does `first` and then drives on, under one lease. It resolves once `first` is done, and rejects
   * with whatever `first` throws.
   */
  start(id: string, unattended: number, first?: (log: CampaignLog) => void | Promise<void>): Promise<void> {
    return this.#library.change(id, async (log) => {
      await first?.(log);
      if (this.#runs.has(id)) return;
      const stop = new AbortController();
      this.#faults.delete(id);
      const ended = this.#library
        .change(id, () => runCampaign(log, this.#partsFor(id), { signal: stop.signal, unattended }))
        .catch((error: unknown) => void this.#faults.set(id, messageOf(error)))
        .finally(() => {
          this.#runs.delete(id);
          this.#library.changes.emit(id);
        });
      this.#runs.set(id, { stop, ended });
      this.#library.changes.emit(id);
    });
  }

  /** Lifts a pause and drives on. With `withoutAdvisor`, Claude is skipped for the iteration at hand. */
  resume(id: string, unattended: number, withoutAdvisor = false): Promise<void> {
    return this.start(id, unattended, (log) => {
      if (log.state.pause && nextStep(log.state) !== 'finished') log.append({ type: 'resumed', withoutAdvisor });
    });
  }

  async ended(id: string): Promise<void> {
    await this.#runs.get(id)?.ended;
  }

  async stop(id: string): Promise<void> {
    if (this.#library.isRunningElsewhere(id)) {
      throw new UserError('Another Foilwright process is running this campaign. Stop it there.', 'conflict');
    }
    this.#runs.get(id)?.stop.abort();
    await this.ended(id);
  }

  async stopAll(): Promise<void> {
    await Promise.all([...this.#runs.keys()].map((id) => this.stop(id)));
  }

  /** For a change that a running iteration would not notice. */
  requireIdle(id: string): void {
    if (this.#runs.has(id)) throw new UserError('The campaign is running. Wait for it, or stop it first.', 'conflict');
  }

  activity(id: string): Activity {
    const elsewhere = this.#library.isRunningElsewhere(id) ? 'elsewhere' : null;
    return { running: this.#runs.has(id) ? 'here' : elsewhere, fault: this.#faults.get(id) ?? null };
  }

  list(): CampaignSummary[] {
    return this.#library.store.summaries().map((summary) => {
      const running = summary.status !== 'finished' && this.activity(summary.campaign).running;
      return running ? { ...summary, status: 'running' } : summary;
    });
  }
}
