import type { Pause } from '../../src-shared/campaign/events.ts';
import type { Step } from '../../src-shared/campaign/progress.ts';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { AdvisorError } from '../advisor/contract.ts';
import { Halt, type LoopContext } from './loop-context.ts';
import { OUT_OF_TIME } from './time-limit.ts';

export const SOLVING: Step[] = ['evaluate', 'solve-baseline', 'judge', 'rule'];

export function pauseFor(error: unknown, { signal, timeLimit }: LoopContext, step: Step): Pause {
  if (timeLimit?.signal.aborted) return { cause: 'time-limit', message: OUT_OF_TIME };
  if (signal.aborted) return { cause: 'stopped', message: 'Stopped. Everything solved so far is saved.' };
  if (error instanceof Halt) return error.pause;
  if (error instanceof AdvisorError) return { cause: 'advisor', message: error.message };
  const solving = SOLVING.includes(step);
  return { cause: solving && error instanceof UserError ? 'evaluator' : 'error', message: messageOf(error) };
}
