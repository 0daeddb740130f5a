import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import type { Condition } from '../../../src-shared/flow.ts';

/** The angle is in degrees, and `logCd` is a natural logarithm. */
export interface Outputs {
  alpha: number;
  cl: number;
  logCd: number;
  cm: number;
}

/** Always finite. A lift beyond the stall gives the values near the stall and a `convergence` near 0. */
export interface Prediction extends Outputs {
  /** Chord stations of transition. */
  transitionTop: number;
  transitionBottom: number;
  /** The standard deviation of each output's error; 0 for the one that was given. */
  spread: Outputs;
  /** The chance that XFOIL gives a confirmed result here. */
  convergence: number;
}

/** What is known of XFOIL's answers before any is solved. */
export interface Prior {
  /** Names the weights, so that a campaign can record what it drew on. */
  readonly version: string;
  /** One prediction for each condition. `surfaces` has its flap not yet deflected. */
  predict(surfaces: Surfaces, conditions: readonly Condition[]): Prediction[];
}
