import { setMaxListeners } from 'node:events';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import type { Study } from '../../src-shared/study/study.ts';
import { digestOf, VERSION } from '../study/arms.ts';
import { type Findings, StudyFolder } from '../study/folder.ts';
import { type Plan, planOf } from '../study/plan.ts';
import { runRemaining } from '../study/schedule.ts';
import { STUDY_DATABASE } from '../study/store.ts';
import type { Services } from './services.ts';
import { runnablePart, sittingOf } from './study-sitting.ts';

export interface StudyStatus extends Plan {
  id: string;
  name: string;
  description: string;
  /** The program that the problem runs, which the user must allow. */
  command: string[] | null;
  running: 'here' | 'elsewhere' | null;
  /** What ended the last sitting early. */
  fault: string | null;
  spent: number;
  savedAt: string | null;
}

export interface StartRequest {
  withoutClaude: boolean;
  /** The user's consent to spend up to this many dollars. */
  spendingCap?: number;
  allowCommand: boolean;
}

interface Held {
  folder: StudyFolder;
  study: Study;
  sitting: { stop: AbortController; ended: Promise<void> } | null;
  fault: string | null;
}

const ID = /^[0-9a-f]{24}$/;

/** The app's studies, each in a folder named by its content, so that opening a file again finds its results. */
export class Studies {
  readonly #services: Services;
  readonly #root: string;
  readonly #held = new Map<string, Held>();

  constructor(services: Services) {
    this.#services = services;
    this.#root = join(services.home, 'studies');
    services.closing.addEventListener('abort', () => {
      for (const id of this.#held.keys()) void this.#close(id);
    });
  }

  #exists(id: string): boolean {
    return ID.test(id) && existsSync(join(this.#root, id, STUDY_DATABASE));
  }

  #open(id: string): Held {
    const held = this.#held.get(id);
    if (held) return held;
    const folder = this.#exists(id) ? new StudyFolder(join(this.#root, id)) : null;
    const study = folder?.store.study();
    if (folder && study) return this.#hold(id, folder, study);
    folder?.close();
    throw new UserError('There is no such study. It may have been deleted.', 'not-found');
  }

  #hold(id: string, folder: StudyFolder, study: Study): Held {
    const held = { folder, study, sitting: null, fault: null };
    this.#held.set(id, held);
    return held;
  }

  async #close(id: string): Promise<void> {
    if (this.#held.get(id)?.sitting) await this.stop(id);
    this.#held.get(id)?.folder.close();
    this.#held.delete(id);
  }

  add(study: Study): string {
    const id = digestOf(study);
    const { folder } = this.#held.get(id) ?? this.#hold(id, new StudyFolder(join(this.#root, id)), study);
    folder.store.saveStudy(study);
    return id;
  }

  status(id: string): StudyStatus {
    const { folder, study, sitting, fault } = this.#open(id);
    const { name, description, problem } = study;
    const command = typeof problem.evaluator === 'object' ? problem.evaluator.command : null;
    const running = sitting ? 'here' : folder.isRunningElsewhere() ? 'elsewhere' : null;
    return {
      ...planOf(folder.store, study),
      ...folder.store.account(),
      id,
      name,
      description,
      command,
      running,
      fault,
    };
  }

  /** A folder that cannot be read is named, and hides no other. */
  list(): { saved: StudyStatus[]; faults: string[] } {
    const ids = existsSync(this.#root) ? readdirSync(this.#root).filter((id) => this.#exists(id)) : [];
    const faults: string[] = [];
    const saved = ids.flatMap((id) => {
      try {
        return [this.status(id)];
      } catch (error) {
        faults.push(messageOf(error));
        return [];
      }
    });
    return {
      saved: saved.sort((one, other) => String(other.savedAt).localeCompare(String(one.savedAt))),
      faults,
    };
  }

  findings(id: string): Findings {
    const { folder, study } = this.#open(id);
    return folder.findings(study);
  }

  /** Resolves once the study is under way. */
  async start(id: string, { withoutClaude, spendingCap, allowCommand }: StartRequest): Promise<void> {
    const held = this.#open(id);
    const { folder, study } = held;
    if (study.version !== VERSION) {
      throw new UserError(
        `Foilwright ${study.version} began this study, and results of two versions never mix. Open its file again.`,
      );
    }
    if (typeof study.problem.evaluator === 'object' && !allowCommand) {
      throw new UserError(
        `This study runs a program, which you have not allowed yet: ${JSON.stringify(study.problem.evaluator.command)}`,
      );
    }
    const part = await runnablePart(this.#services, folder, study, {
      skipClaude: withoutClaude,
      howToSkip: 'The other methods can run without one.',
    });
    const spends = planOf(folder.store, part).calls > 0;
    if (spends && !spendingCap)
      throw new UserError('This study calls Claude. Set the most that it may spend.');
    const stop = new AbortController();
    setMaxListeners(0, stop.signal);
    const sitting = sittingOf(this.#services, folder, part, {
      spendingCap: spends ? Number(spendingCap) : 0,
      signal: stop.signal,
    });
    if (held.sitting) throw new UserError('The study is running already.', 'conflict');
    folder.store.saveStudy(study);
    const release = folder.claim();
    held.fault = null;
    const ended = runRemaining(sitting)
      .catch((error: unknown) => {
        held.fault = messageOf(error);
      })
      .finally(() => {
        held.sitting = null;
        release();
      });
    held.sitting = { stop, ended };
  }

  async stop(id: string): Promise<void> {
    const { sitting } = this.#open(id);
    sitting?.stop.abort();
    await sitting?.ended;
  }

  async remove(id: string): Promise<void> {
    const { folder } = this.#open(id);
    // Refused while another process runs it.
    folder.claim()();
    await this.#close(id);
    rmSync(folder.path, { recursive: true, force: true });
  }
}
