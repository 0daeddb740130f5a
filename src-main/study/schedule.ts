import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { range } from 'es-toolkit';
import PQueue from 'p-queue';
import { isAdvisedByClaude } from '../../src-shared/campaign/method.ts';
import type { Wait } from '../../src-shared/campaign/wait.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { formatCost } from '../../src-shared/format.ts';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import type { Arm, ModelUse, StartSet, Study } from '../../src-shared/study/study.ts';
import type { Connect } from '../advisor/contract.ts';
import { budgetWithin } from '../campaign/budget.ts';
import type { Evaluator } from '../evaluation/contract.ts';
import type { StudyFolder } from './folder.ts';
import type { MainThread } from './runner.ts';
import type { StudyStore, WorkKey } from './store.ts';
import { Threads } from './threads.ts';

/** Runs that wait on Claude at once. Each makes a few calls side by side, so more would meet rate limits. */
const PAID_AT_ONCE = 8;
/** A second run in each thread fills the wait for a message or a solver. */
const RUNS_IN_A_THREAD = 2;
const MAX_MODEL_FAILURES_IN_A_ROW = 5;

/** In US dollars. */
export interface SpendingCap {
  dollars: number;
  left(): number;
}

export function capFromNow(store: StudyStore, dollars: number): SpendingCap {
  const before = store.account().spent;
  return { dollars, left: () => Math.max(0, dollars - (store.account().spent - before)) };
}

/** One execution of a study, from its start or resumption until it stops. */
export interface StudyExecution {
  study: Study;
  folder: StudyFolder;
  connect: Connect;
  /** It is read before each call, so it can be replaced while the study runs. */
  cap: SpendingCap;
  /** Told of each wait before a call is sent again. */
  onWait(wait: Wait): void;
  evaluator(): Promise<Evaluator>;
  signal: AbortSignal;
  /** One for each core, unless given. */
  threads?: number;
}

function mainThreadOf(execution: StudyExecution): MainThread {
  const { connect, onWait, evaluator, signal } = execution;
  const refusal = (): UserError =>
    new UserError(
      `The next call could pass the spending cap of ${formatCost(execution.cap.dollars)}. Everything paid for is saved.`,
    );
  return {
    ...budgetWithin(() => execution.cap.left(), refusal),
    connect,
    onWait,
    solve: async (job) => (await evaluator()).solve(job, signal),
    confirm: async (job, first) => (await evaluator()).confirm(job, first, signal),
  };
}

/** Runs whatever has no finished result yet. After a fault, runs under way end and no more begin. */
export async function runRemaining(execution: StudyExecution): Promise<void> {
  const { study, folder, signal, threads: most = availableParallelism() } = execution;
  const { store } = folder;
  setMaxListeners(0, signal);
  const threads = new Threads(most, { study, folder: folder.path }, mainThreadOf(execution));
  const commands = commandOf(study.problem)?.parallel ?? 0;
  const free = new PQueue({ concurrency: Math.max(RUNS_IN_A_THREAD * most, commands) });
  const paid = new PQueue({ concurrency: PAID_AT_ONCE });
  const begun = new Map<string, Promise<unknown>>();
  let fault: string | null = null;
  let failuresInARow = 0;

  function saveResult(key: WorkKey, result: ModelUse): void {
    store.saveResult(key, result);
    if (result.usage.calls > 0 || result.fault) failuresInARow = result.fault ? failuresInARow + 1 : 0;
    if (failuresInARow < MAX_MODEL_FAILURES_IN_A_ROW) return;
    fault ??= `The model failed in ${failuresInARow} runs in a row. The latest cause: ${result.fault}`;
  }

  /** Arms may share a piece of work, which is done once. */
  function ensure(
    queue: PQueue,
    key: WorkKey,
    work: Parameters<typeof threads.lend<ModelUse>>[0],
  ): Promise<unknown> {
    const attempt = async (): Promise<void> => {
      if (fault || signal.aborted) return;
      if (store.result(key)?.fault !== null) saveResult(key, await threads.lend(work));
    };
    const done =
      begun.get(key.join()) ??
      queue.add(() =>
        attempt().catch((error: unknown) => {
          fault ??= messageOf(error);
        }),
      );
    begun.set(key.join(), done);
    return done;
  }

  async function runRepeat({ method, recipe, startsRecipe, reruns }: Arm, seed: number): Promise<void> {
    let starts: StartSet | null = null;
    if (startsRecipe) {
      const key: WorkKey = [startsRecipe, seed, 0];
      await ensure(paid, key, (runner) => runner.proposeStarts(key, method));
      starts = store.result<StartSet>(key);
      if (starts?.fault !== null) return;
    }
    const keys = range(reruns).map((rerun): WorkKey => [recipe, seed, rerun]);
    const queue = isAdvisedByClaude(method) ? paid : free;
    await Promise.all(
      keys.map((key) => ensure(queue, key, (runner) => runner.run(key, method, starts?.designs ?? null))),
    );
  }

  // Repeat by repeat, so that a study that stops early still has pairs.
  const repeats = study.arms
    .flatMap((arm) => arm.seeds.map((seed, place) => ({ arm, seed, place })))
    .sort((one, other) => one.place - other.place);
  const stop = (): void => void threads.stop();
  signal.addEventListener('abort', stop);
  try {
    await Promise.all(repeats.map(({ arm, seed }) => runRepeat(arm, seed)));
  } finally {
    signal.removeEventListener('abort', stop);
    await threads.close();
  }
  if (fault && !signal.aborted) throw new UserError(fault, 'unavailable');
}
