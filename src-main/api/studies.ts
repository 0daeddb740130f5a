import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, isEqual } from 'es-toolkit';
import { z } from 'zod';
import { advisorChangeSchema } from '../../src-shared/campaign/method.ts';
import type { Wait } from '../../src-shared/campaign/wait.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import type { Study } from '../../src-shared/study/study.ts';
import { studyDigestOf } from '../study/arms.ts';
import { saveChanged, withChange } from '../study/change.ts';
import { type Findings, StudyFolder } from '../study/folder.ts';
import { type Plan, planOf } from '../study/plan.ts';
import { capFromNow, runRemaining } from '../study/schedule.ts';
import { STUDY_DATABASE } from '../study/store.ts';
import type { Services } from './services.ts';
import { defaultModel, type Execution, executionOf, runnablePart } from './study-execution.ts';

export interface StudyStatus extends Plan {
  id: string;
  name: string;
  description: string;
  /** The program that the problem runs, which the user must allow. */
  command: string[] | null;
  running: 'here' | 'elsewhere' | null;
  /** What ended the last execution early. */
  fault: string | null;
  /** The latest wait before a call is sent again, which may be over. */
  wait: Wait | null;
  spent: number;
  savedAt: string | null;
}

export const startSchema = z.strictObject({
  withoutClaude: z.boolean().default(false),
  /** The user's consent to spend up to this many dollars. */
  spendingCap: z.number().positive().optional(),
  allowCommand: z.boolean().default(false),
});
export type StartRequest = z.infer<typeof startSchema>;

export const changeSchema = advisorChangeSchema.extend({
  methods: z.array(z.string()).optional(),
  /** The most to spend from now on. While the study rests, it is the sum to offer when it is run. */
  spendingCap: startSchema.shape.spendingCap,
});

interface Held {
  folder: StudyFolder;
  running: { execution: Execution; stop: AbortController } | null;
  ended?: Promise<void>;
  fault: string | null;
}

/** What an execution may still spend. Undefined for one that does not call Claude. */
function capLeft(running: Held['running']): number | undefined {
  return running?.execution.cap.dollars ? running.execution.cap.left() : undefined;
}

/** Another process may change a study, so it is read afresh. */
function studyIn({ store }: StudyFolder): Study {
  const study = store.study();
  if (study) return study;
  throw noSuchStudy();
}

function noSuchStudy(): UserError {
  return new UserError('There is no such study. It may have been deleted.', 'not-found');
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
    if (!this.#held.has(id) && !this.#exists(id)) throw noSuchStudy();
    return this.#hold(id);
  }

  #hold(id: string): Held {
    const held = this.#held.get(id) ?? {
      folder: new StudyFolder(join(this.#root, id)),
      running: null,
      fault: null,
    };
    this.#held.set(id, held);
    return held;
  }

  async #close(id: string): Promise<void> {
    if (this.#held.get(id)?.running) await this.stop(id);
    this.#held.get(id)?.folder.close();
    this.#held.delete(id);
  }

  add(study: Study): string {
    const id = studyDigestOf(study);
    const { store } = this.#hold(id).folder;
    // One that is here already may have been changed since.
    store.saveStudy(store.study() ?? study);
    return id;
  }

  status(id: string): StudyStatus {
    const { folder, running, fault } = this.#open(id);
    const study = studyIn(folder);
    const { name, description, problem } = study;
    const plan = planOf(folder.store, study);
    return {
      ...plan,
      spendingCap: capLeft(running) ?? plan.spendingCap,
      ...folder.store.account(),
      id,
      name,
      description,
      command: commandOf(problem)?.command ?? null,
      running: running ? 'here' : folder.isRunningElsewhere() ? 'elsewhere' : null,
      fault,
      wait: running?.execution.wait ?? null,
    };
  }

  /** A folder that cannot be read is named, and hides no other. */
  list(): { saved: StudyStatus[]; faults: string[] } {
    const ids = existsSync(this.#root) ? readdirSync(this.#root).filter((id) => this.#exists(id)) : [];
    const read = ids.map((id) => attempt(() => this.status(id)));
    const saved = read.flatMap(([, status]) => status ?? []);
    return {
      saved: saved.sort((one, other) => String(other.savedAt).localeCompare(String(one.savedAt))),
      faults: read.flatMap(([error]) => (error ? messageOf(error) : [])),
    };
  }

  findings(id: string): Findings {
    const { folder } = this.#open(id);
    return folder.findings(studyIn(folder));
  }

  /** Resolves once the study is under way. */
  async start(id: string, { withoutClaude, spendingCap, allowCommand }: StartRequest): Promise<void> {
    const held = this.#open(id);
    const { folder } = held;
    const study = studyIn(folder);
    const command = commandOf(study.problem)?.command;
    if (command && !allowCommand) {
      throw new UserError(
        `This study runs a program, which you have not allowed yet: ${JSON.stringify(command)}`,
      );
    }
    const part = await runnablePart(this.#services, folder, study, {
      skipClaude: withoutClaude,
      howToSkip: 'The other methods can run without one.',
    });
    const dollars = planOf(folder.store, part).calls > 0 ? spendingCap || null : 0;
    if (dollars === null) throw new UserError('This study calls Claude. Set the most that it may spend.');
    if (held.running) throw new UserError('The study is running already.', 'conflict');
    held.ended = folder
      .claimed(() => {
        folder.store.saveStudy(study);
        const stop = new AbortController();
        const execution = executionOf(this.#services, { study: part, folder, signal: stop.signal }, dollars);
        held.running = { execution, stop };
        held.fault = null;
        return runRemaining(execution);
      })
      .catch((error: unknown) => {
        held.fault = messageOf(error);
      })
      .finally(() => {
        held.running = null;
      });
  }

  async stop(id: string): Promise<void> {
    const { running, ended } = this.#open(id);
    running?.stop.abort();
    await ended;
  }

  /** A running study takes a new cap in its stride. For another advisor or model it stops, and goes on. */
  async change(id: string, { spendingCap, ...change }: z.infer<typeof changeSchema>): Promise<void> {
    const held = this.#open(id);
    const { folder, running } = held;
    const before = studyIn(folder);
    const changed = (): Study => withChange(folder.store, before, change, defaultModel(this.#services));
    const restarts = running && !isEqual(changed().arms, before.arms);
    if (running?.execution.cap.dollars && spendingCap)
      running.execution.cap = capFromNow(folder.store, spendingCap);
    if (restarts) await this.stop(id);
    const after = { ...changed(), spendingCap: spendingCap ?? before.spendingCap };
    await folder.claimed(() => void saveChanged(folder.store, before, after));
    held.fault = null;
    if (!restarts) return;
    const left = capLeft(running);
    // The consent given for that execution holds, and no more.
    await this.start(id, { withoutClaude: left === undefined, spendingCap: left, allowCommand: true }).catch(
      (error: unknown) => {
        held.fault = messageOf(error);
      },
    );
  }

  async remove(id: string): Promise<void> {
    const { folder } = this.#open(id);
    // Refused while another process runs it.
    await folder.claimed(() => {});
    await this.#close(id);
    rmSync(folder.path, { recursive: true, force: true });
  }
}
