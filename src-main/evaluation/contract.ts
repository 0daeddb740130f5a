import type { Reply } from '../../src-shared/evaluation.ts';
import type { FlowCase, Pressure } from '../../src-shared/flow.ts';
import type { Design } from '../../src-shared/problem/design.ts';

export interface Job {
  /** Null for the baseline. */
  design: Design | null;
  cases: FlowCase[];
}

export interface Solution {
  evaluation: Reply;
  /** One for each case, where the evaluator gives any. */
  pressures: (Pressure | null)[];
}

/**
 * A design that does not solve is a result with a failed status. An evaluator that cannot work at
 * all throws a `UserError`, so that the design is not blamed. Each limits its own concurrency.
 */
export interface Evaluator {
  solve(job: Job, signal: AbortSignal): Promise<Solution>;
  /** Settles every `converged` point as confirmed or unconfirmed. `solverRuns` includes the first solve's. */
  confirm(job: Job, first: Solution, signal: AbortSignal): Promise<Solution>;
}
