import type { Surfaces } from '../../../src-shared/airfoil/section.ts';
import type { Condition } from '../../../src-shared/flow.ts';
import type { Output } from '../../../src-shared/measures/point.ts';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';

/** How one sample's prediction changes, with an entry for each direction. What is given stays as it is. */
export interface Slopes {
  /** Of each wanted output, as it is modelled, and always of the drag and both transition points. */
  mean: Partial<Record<Output, Float64Array>>;
  logCdSpread: Float64Array;
  convergence: Float64Array;
}

/** What is known of XFOIL's answers before any is solved. */
export interface Prior {
  /** Names the weights, so that a campaign can record what it drew on. */
  readonly version: string;
  /**
   * One prediction for each condition. `surfaces` has its flap not yet deflected. The stall takes a sweep,
   * so it is predicted only at the conditions where it is `wanted`.
   */
  predict(surfaces: Surfaces, conditions: readonly Condition[], wanted?: readonly Output[][]): Prediction[];
  /**
   * The exact derivatives of `predict`, by condition and sample, along some changes of the heights.
   * A search differences a prior that has none.
   */
  slopes?(
    surfaces: Surfaces,
    conditions: readonly Condition[],
    wanted: readonly Output[][],
    directions: readonly Surfaces[],
  ): Slopes[][];
}
