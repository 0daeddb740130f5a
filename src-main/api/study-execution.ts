import { once } from 'es-toolkit';
import { longerWait, type Wait } from '../../src-shared/campaign/wait.ts';
import { UserError } from '../../src-shared/errors.ts';
import { sentences } from '../../src-shared/format.ts';
import type { Study } from '../../src-shared/study/study.ts';
import { DEFAULT_MODEL } from '../advisor/models.ts';
import { countLostCalls } from '../campaign/ledger.ts';
import type { StudyFolder } from '../study/folder.ts';
import { planOf, withoutClaude } from '../study/plan.ts';
import type { StudyExecution } from '../study/schedule.ts';
import { capFromNow } from '../study/schedule.ts';
import { whyNoKey } from './keys.ts';
import type { Services } from './services.ts';

export function defaultModel({ settings }: Services): string {
  return settings.read().model || DEFAULT_MODEL;
}

/** The part of a study to run. Methods that need Claude are left out on request, and refused with no key. */
export async function runnablePart(
  services: Services,
  { store }: StudyFolder,
  study: Study,
  { skipClaude, howToSkip }: { skipClaude: boolean; howToSkip: string },
): Promise<Study> {
  const free = withoutClaude(study);
  if (skipClaude && free.arms.length === 0) throw new UserError('Every method of this study needs Claude.');
  if (skipClaude) return free;
  const paid = planOf(store, study).arms.filter(({ calls }) => calls > 0);
  if (paid.length === 0) return study;
  const key = await services.keyStatus();
  if (key?.fits) return study;
  throw new UserError(
    sentences(
      `These methods need Claude: ${paid.map(({ name }) => name).join('; ')}`,
      whyNoKey(key?.source),
      free.arms.length > 0 && howToSkip,
    ),
    'unavailable',
  );
}

export interface Execution extends StudyExecution {
  /** The latest wait before a call is sent again, which may be over. */
  wait: Wait | null;
}

/** Joins a study to this machine's solver and key. Hold the folder's lease. */
export function executionOf(
  services: Services,
  options: Pick<StudyExecution, 'study' | 'folder' | 'signal' | 'threads'>,
  spendingCap: number,
): Execution {
  const { store } = options.folder;
  // What a kill left unaccounted for must not count against the new cap.
  for (const key of store.unfinished()) countLostCalls(store.log(key));
  const execution: Execution = {
    ...options,
    cap: capFromNow(store, spendingCap),
    connect: () => services.claudeConnection(),
    // A study that turned the pool down must not be handed it where XFOIL is missing.
    evaluator: once(() => services.solver.evaluatorFor(options.study.problem, { poolStandsIn: false })),
    wait: null,
    onWait(wait) {
      execution.wait = longerWait(execution.wait, wait);
    },
  };
  return execution;
}
