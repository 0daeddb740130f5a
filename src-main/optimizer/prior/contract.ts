import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import type { Condition } from '../../../src-shared/flow.ts';

/** One shape, its flap not yet deflected, and the operating points to predict it at. */
export interface Query {
  surfaces: Surfaces;
  conditions: readonly Condition[];
}

/** The angle is in degrees, and `logCd` is a natural logarithm. */
export interface Outputs {
  alpha: number;
  cl: number;
  logCd: number;
  cm: number;
}

/** Always finite. A lift beyond the stall gives the values near the stall and a `convergence` near 0. */
export interface Prediction extends Outputs {
  /** The standard deviation of each output's error; 0 for the one that was given. */
  spread: Outputs;
  /** The chance that XFOIL gives a confirmed result here. */
  convergence: number;
}

/** What is known of XFOIL's answers before any is solved. */
export interface Prior {
  /** Names the weights, so that a campaign can record what it drew on. */
  readonly version: string;
  /**
   * For each query, one prediction for each condition. Many queries in one call run fastest, and
   * no answer depends on what else was asked.
   */
  predict(queries: readonly Query[]): Prediction[][];
}
