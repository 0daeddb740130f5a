import { unfinishedDeliberation } from '../../src-shared/campaign/colleague.ts';
import { isWork, nextStep, restingStatus } from '../../src-shared/campaign/progress.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState, ClaimTest } from '../../src-shared/campaign/state.ts';
import type { CampaignSummary } from '../../src-shared/campaign/summary.ts';
import type { Statement } from '../../src-shared/claims/claim.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { poseClaim } from './claims.ts';
import { requireRoomToTest } from './colleague/allowance.ts';
import { deliberate, requireColleague, wantsDeliberation } from './colleague/deliberate.ts';
import { countLostCalls } from './ledger.ts';
import type { Library } from './library.ts';
import type { CampaignLog } from './log.ts';
import { runCampaign } from './loop.ts';
import type { LoopContext, Parts } from './loop-context.ts';

export interface Activity {
  /** Which process drives the campaign now. */
  running: 'here' | 'elsewhere' | null;
  /** What ended the last run, when that could not be written to the log: a full disk, say. */
  fault: string | null;
  /** While Claude deliberates in this process: what it has written so far of the reply that is coming. */
  thinking: string | null;
}

interface Task {
  id: string;
  stop: AbortController;
  ended: Promise<unknown>;
}

interface Run extends Task {
  /** How many reviews it was to accept by itself. */
  unattended: number;
}

interface Thinking {
  text: string;
  over: PromiseWithResolvers<void>;
}

/** A quick test beside an open review soon leaves the loop where it was. */
function isAtRest(state: CampaignState): boolean {
  const round = openRound(state);
  const isTesting = round?.review && !round.answer && evaluatorOf(state.problem).cheap;
  return isTesting || !isWork(nextStep(state));
}

/** Runs the loop on saved campaigns, in the background, and stops it. */
export class Driver {
  readonly #library: Library;
  readonly #partsFor: (id: string) => Parts;
  readonly #runs = new Map<string, Run>();
  readonly #asides = new Set<Task>();
  readonly #faults = new Map<string, string>();
  readonly #thinking = new Map<string, Thinking>();

  constructor(library: Library, partsFor: (id: string) => Parts) {
    this.#library = library;
    this.#partsFor = (id) => ({ ...partsFor(id), thinking: this.#thinkingOf(id) });
  }

  #thinkingOf(id: string): Parts['thinking'] {
    return {
      read: () => this.#thinking.get(id)?.text ?? null,
      show: (text) => {
        const over = this.#thinking.get(id)?.over ?? Promise.withResolvers<void>();
        if (text === null) {
          this.#thinking.delete(id);
          over.resolve();
        } else this.#thinking.set(id, { text, over });
        this.#library.changes.emit(id);
      },
      ended: async () => this.#thinking.get(id)?.over.promise,
    };
  }

  /** Does `first` and then, unless the campaign is paused, drives on. Resolves as soon as `first` has. */
  start<Result = void>(
    id: string,
    unattended: number,
    first?: (log: CampaignLog) => Result | Promise<Result>,
  ): Promise<Result | undefined> {
    return this.#stoppable(id, async (log, signal) => {
      // A run that has come to rest may still be checking its result or clearing up, and would not notice more work.
      if (isAtRest(log.state)) await this.ended(id);
      const result = await first?.(log);
      if (!signal.aborted && !this.#runs.has(id) && !log.state.pause) this.#launch(id, unattended);
      return result;
    });
  }

  /** Takes a new fork to its next review. Going back to look buys no deliberation. */
  startFork(id: string): Promise<void> {
    return this.#stoppable(id, async (log) => {
      if (!log.state.pause) this.#launch(id, 0, { thenDeliberates: false });
    });
  }

  #launch(id: string, unattended: number, { thenDeliberates = true } = {}): void {
    const stop = new AbortController();
    this.#faults.delete(id);
    const ended = this.#library
      .change(id, async (log) => {
        await runCampaign(log, this.#partsFor(id), { signal: stop.signal, unattended });
        if (thenDeliberates && !stop.signal.aborted) this.#deliberateIfWanted(id, log);
      })
      .catch((error: unknown) => void this.#faults.set(id, messageOf(error)))
      .finally(() => {
        this.#runs.delete(id);
        this.#library.changes.emit(id);
      });
    this.#runs.set(id, { id, stop, ended, unattended });
    this.#library.changes.emit(id);
  }

  /** As `start`, for a change to the results, which an iteration under way would not notice. */
  async whenIdle<Result>(id: string, change: (log: CampaignLog) => Result): Promise<Result | undefined> {
    const { byHand } = evaluatorOf(this.#library.read(id).state.problem);
    // A result that was also waiting may have set the loop off again.
    while (byHand && this.#runs.has(id)) await this.ended(id);
    return this.start(id, 0, (log) => {
      if (!this.#runs.has(id)) return change(log);
      throw new UserError('The campaign is running. Wait for it, or stop it first.', 'conflict');
    });
  }

  /** Has Claude deliberate beside the loop, or go on where it left off. Resolves once it is under way. */
  async deliberate(id: string): Promise<void> {
    await this.#library.change(id, (log) => {
      requireColleague(log.state);
      if (!this.#thinking.has(id)) this.#deliberateAside(id);
    });
  }

  #deliberateIfWanted(id: string, log: CampaignLog): void {
    const isAtReview = restingStatus(log.state) === 'review';
    if (isAtReview && wantsDeliberation({ log, thinking: this.#thinkingOf(id), attended: true }))
      this.#deliberateAside(id);
  }

  #deliberateAside(id: string): void {
    this.aside(id, async (context) => {
      const { log, signal } = context;
      try {
        await deliberate(
          { ...context, attended: true },
          (statement) => this.#testAtRest(id, context, statement),
          (onChange) => {
            this.#library.changes.on(id, onChange);
            return () => this.#library.changes.off(id, onChange);
          },
        );
      } catch (error) {
        // A deliberation says in the log why it paused.
        if (signal.aborted || unfinishedDeliberation(log.state)?.pause) return;
        throw error;
      }
      if (signal.aborted) return;
      // One of its tests may have outdone the review, or the brief may have changed while it thought.
      if (nextStep(log.state) === 'advise') await this.start(id, 0);
      else this.#deliberateIfWanted(id, log);
    }).catch((error: unknown) => void this.#faults.set(id, messageOf(error)));
  }

  /** Claude's test takes the path of the expert's, between two of their steps. */
  async #testAtRest(id: string, { log, signal }: LoopContext, statement: Statement): Promise<ClaimTest> {
    const notNow = new UserError('The campaign is not at a review, so nothing can be solved now.');
    while (this.#runs.has(id)) {
      // An unattended run waits for Claude, so Claude cannot wait for it.
      if (this.#runs.get(id)?.unattended) throw notNow;
      await this.ended(id);
    }
    const seq = await this.start(id, 0, () => {
      signal.throwIfAborted();
      if (restingStatus(log.state) !== 'review') throw notNow;
      requireRoomToTest(log.state);
      return poseClaim(log, statement, 'claude');
    });
    await this.ended(id);
    return log.state.tests.find((test) => test.seq === seq) as ClaimTest;
  }

  /** Lends the loop's parts for work beside the loop, which Stop also ends. */
  aside<Result>(id: string, work: (context: LoopContext) => Promise<Result>): Promise<Result> {
    return this.#stoppable(id, (log, signal) => work({ ...this.#partsFor(id), log, signal }));
  }

  /** Stopping, deleting and closing all signal such work, and wait for it. */
  #stoppable<Result>(
    id: string,
    work: (log: CampaignLog, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const stop = new AbortController();
    const result = this.#library.change(id, (log) => {
      if (!this.#tasks().some((task) => task.id === id)) countLostCalls(log);
      return work(log, stop.signal);
    });
    const aside = { id, stop, ended: Promise.allSettled([result]) };
    this.#asides.add(aside);
    return result.finally(() => this.#asides.delete(aside));
  }

  /** Lifts a pause and drives on. With `withoutAdvisor`, Claude is skipped for the iteration at hand. */
  resume(id: string, unattended: number, withoutAdvisor = false): Promise<void> {
    return this.start(id, unattended, (log) => {
      if (log.state.pause) log.append({ type: 'resumed', withoutAdvisor });
    });
  }

  async ended(id: string): Promise<void> {
    await this.#runs.get(id)?.ended;
  }

  async stop(id: string): Promise<void> {
    if (this.#library.isRunningElsewhere(id)) {
      throw new UserError('Another Foilwright process is running this campaign. Stop it there.', 'conflict');
    }
    await this.#stopWhere((other) => other === id);
  }

  stopAll(): Promise<void> {
    return this.#stopWhere(() => true);
  }

  #tasks(): Task[] {
    return [...this.#runs.values(), ...this.#asides];
  }

  async #stopWhere(matches: (id: string) => boolean): Promise<void> {
    const tasks = this.#tasks().filter(({ id }) => matches(id));
    for (const { stop } of tasks) stop.abort();
    await Promise.all(tasks.map(({ ended }) => ended));
  }

  activity(id: string): Activity {
    const elsewhere = this.#library.isRunningElsewhere(id) ? 'elsewhere' : null;
    return {
      running: this.#runs.has(id) ? 'here' : elsewhere,
      fault: this.#faults.get(id) ?? null,
      thinking: this.#thinking.get(id)?.text ?? null,
    };
  }

  list(): CampaignSummary[] {
    return this.#library.store.summaries().map((summary) => {
      const running = summary.status !== 'finished' && this.activity(summary.campaign).running;
      return running ? { ...summary, status: 'running' } : summary;
    });
  }
}
