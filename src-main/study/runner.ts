import { setMaxListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { isAdvisedByClaude, type Method, usesPrior } from '../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Wait } from '../../src-shared/campaign/wait.ts';
import { UserError } from '../../src-shared/errors.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import type { RunResult, StartSet, Study } from '../../src-shared/study/study.ts';
import type { Budget, Connect } from '../advisor/contract.ts';
import { CampaignLog } from '../campaign/log.ts';
import { runCampaign } from '../campaign/loop.ts';
import type { Parts } from '../campaign/loop-context.ts';
import { startsChosen } from '../campaign/starts.ts';
import type { Evaluator, Job, Solution } from '../evaluation/contract.ts';
import { poolEvaluator } from '../evaluation/pool.ts';
import { optimizer } from '../optimizer/optimizer.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';
import { runResultOf, startSetOf } from './run-result.ts';
import { StudyStore, type WorkKey } from './store.ts';

/** What a thread is told once, for all of its runs. */
export interface RunnerSetup {
  study: Study;
  folder: string;
}

/** What stays in the main thread, for every run: the key, the cap, and the solver with its cache and its queue. */
export interface MainThread extends Budget {
  connect: Connect;
  onWait(wait: Wait): void;
  solve(job: Job): Promise<Solution>;
  confirm(job: Job, first: Solution): Promise<Solution>;
}

export interface Runner {
  proposeStarts(key: WorkKey, method: Method): Promise<StartSet>;
  /** With no starts given, the method draws its own. */
  run(key: WorkKey, method: Method, starts: Design[] | null): Promise<RunResult>;
  stop(): void;
  close(): void;
}

function partsOf({ study }: RunnerSetup, main: MainThread): Parts {
  const pooled = study.pool && poolEvaluator(study.pool.rows);
  const evaluator: Evaluator = {
    // A look-up never leaves the thread, which would then not hear a stop.
    solve: (job, signal) => (pooled ? setImmediate().then(() => pooled.solve(job, signal)) : main.solve(job)),
    confirm: (job, first) => main.confirm(job, first),
  };
  return {
    optimizer,
    evaluator: async () => evaluator,
    claude: async () => (await import('../advisor/claude.ts')).claudeAdvisor(main.connect),
    budget: main,
  };
}

/** A streak of failed designs is part of how a method fares, unless a command has never solved any. */
function isBadLuck({ pause, problem, observations }: CampaignState): boolean {
  if (pause?.cause !== 'failures') return false;
  return evaluatorOf(problem).repeatable || observations.some(({ outcome }) => outcome.objective !== null);
}

/** Runs a study's campaigns in one thread. What a run cannot go on from, it throws. */
export function createRunner(setup: RunnerSetup, main: MainThread): Runner {
  const { problem } = setup.study;
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const store = new StudyStore(setup.folder);
  const parts = partsOf(setup, main);

  /** Work that costs money or hours goes on from its stored log; the rest is quicker to run again. */
  function logFor(key: WorkKey, settings: Method, isDear: boolean): CampaignLog {
    const method = { ...settings, seed: key[1], rerun: key[2] };
    const fresh = CampaignLog.inMemory(problem, method, usesPrior(method) ? bundledPrior().version : null);
    if (!isDear) return fresh;
    if (store.entries(key).length === 0) store.append(key, fresh.entries[0]);
    return store.log(key, (entry) => {
      if (entry.event.type === 'call-deferred') main.onWait(entry.event.wait);
    });
  }

  async function drive(log: CampaignLog, unattended?: number): Promise<void> {
    do {
      if (log.state.pause) log.append({ type: 'resumed', withoutAdvisor: false });
      await runCampaign(log, parts, { signal: stop.signal, unattended });
    } while (isBadLuck(log.state));
    stop.signal.throwIfAborted();
    const { pause } = log.state;
    if (pause && pause.cause !== 'advisor' && pause.cause !== 'exhausted') throw new UserError(pause.message);
  }

  return {
    async proposeStarts(key, method) {
      const log = logFor(key, method, true);
      await drive(log, 0);
      return startSetOf(log);
    },
    async run(key, method, starts) {
      const log = logFor(key, method, isAdvisedByClaude(method) || !evaluatorOf(problem).repeatable);
      if (starts && !log.state.startsChosen) log.append(startsChosen(starts));
      await drive(log);
      return runResultOf(log);
    },
    stop: () => stop.abort(),
    close: () => store.close(),
  };
}
