import type {
  Candidate,
  Estimate,
  Fit,
  Optimum,
  RegionEvidence,
  Shortlist,
  Slice,
  Survey,
} from '../../src-shared/campaign/forecast.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { Trials } from '../../src-shared/claims/trial.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { Region } from '../../src-shared/problem/region.ts';
import type { SliceRequest } from '../../src-shared/problem/slice.ts';
import type { CellOptimum } from './slice.ts';

export interface Steering {
  /** The advisor's region, which only steers. */
  advised: Region | null;
  /** The expert's region: no candidate lies outside it. */
  binding: Region | null;
}

export interface ClimbTerms {
  /** Bounds on variables, which the start lies within. */
  within?: Region;
  moves?: number;
  /** That of a nearby optimum, which spares most of the moves. */
  curvature?: Float64Array;
  /** The deviations to keep inside each limit on the flow; unless given, as many as the search would. */
  clearance?: number;
}

/**
 * Each answer depends on its arguments alone, so a resumed campaign repeats an unbroken one.
 * Proposed designs are always unseen, distinct and within the geometric limits.
 */
export interface Optimizer {
  /** Up to `count` starts by the method's sampler; fewer only when the space holds no more. */
  starts(known: Knowledge, count: number): Design[];
  /** The nearest unused design to each one wished for. */
  nearestUnused(known: Knowledge, wishes: Design[]): Design[];
  fit(known: Knowledge): Fit;
  survey(known: Knowledge, fit: Fit): Survey;
  /** What each of a free form's levers would do to the best design. Null for other shapes, and before any result. */
  trials(known: Knowledge, fit: Fit): Trials | null;
  /** Ranked by the surrogate alone. Empty when nothing is left to try. */
  shortlist(known: Knowledge, fit: Fit, steering: Steering): Shortlist;
  /** Any designs, each as a shortlist would show it. */
  forecast(known: Knowledge, fit: Fit, designs: Design[]): Candidate[];
  /** Ranks again with the advisor's predictions, one for each candidate in order. */
  blend(known: Knowledge, fit: Fit, shortlist: Shortlist, predictions: Estimate[]): Shortlist;
  /**
   * Climbs from a design, the best unless given, to the optimum under the problem in `known`, which need not be
   * the one that the results were solved for. Null when no shape meets its geometric limits.
   */
  optimum(known: Knowledge, fit: Fit, from?: Design, terms?: ClimbTerms): Optimum | null;
  evidence(known: Knowledge, fit: Fit, region: Region): RegionEvidence;
  slice(known: Knowledge, fit: Fit, request: SliceRequest): Slice;
  /** One cell of the map of what can be reached: a short step, so that other questions need not wait for the whole. */
  cellOptimum(known: Knowledge, fit: Fit, cell: Region, from: Design): CellOptimum;
}

/** The optimizer in this thread, or behind a worker. */
export type OptimizerPort = {
  [Name in keyof Optimizer]: (
    ...input: Parameters<Optimizer[Name]>
  ) => ReturnType<Optimizer[Name]> | Promise<ReturnType<Optimizer[Name]>>;
};
