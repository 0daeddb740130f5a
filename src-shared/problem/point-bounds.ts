import { samplesIn } from '../band.ts';
import type { Performance } from '../flow.ts';
import type { PointMeasure } from '../measures/point.ts';
import type { Margin } from './design.ts';
import { intervalOf, pointLimits } from './limits.ts';
import { type Bound, boundsOf, marginOf } from './margin.ts';
import { type Reference, referenceAt } from './objective.ts';
import { perProblem } from './per-problem.ts';
import type { Problem } from './schema.ts';

/** One side of a limit on the flow. */
export interface PointBound {
  point: number;
  measure: PointMeasure;
  bound: Bound;
}

/** A limit holds all across a band, so it is held against the sample that is nearest to its side. */
export function extremeOf({ read }: PointMeasure, performance: Performance, side: 'min' | 'max'): number {
  return performance.samples
    ? Math[side](...samplesIn(performance).map((sample) => read(sample)))
    : read(performance);
}

/** A search asks thousands of times, with the same baseline. */
const latest = perProblem((): { baseline?: Reference; bounds: PointBound[] } => ({ bounds: [] }));

/** A bound that is the baseline's own is NaN while that has no result. */
export function pointBounds(problem: Problem, baseline: Reference): PointBound[] {
  const known = latest(problem);
  if (known.baseline === baseline) return known.bounds;
  known.baseline = baseline;
  known.bounds = pointLimits(problem).flatMap(({ point, label, measure, limit }) => {
    const reference = referenceAt(baseline, point);
    const interval = intervalOf(limit, measure, (side) =>
      reference ? extremeOf(measure, reference, side) : Number.NaN,
    );
    return boundsOf(interval, { ...measure, label }).map((bound) => ({ point, measure, bound }));
  });
  return known.bounds;
}

/** The limits on the flow against solved or predicted values, in the order of `pointBounds`. */
export function aerodynamicMargins(
  problem: Problem,
  points: readonly Performance[],
  baseline: Reference,
): Margin[] {
  return pointBounds(problem, baseline).map(({ point, measure, bound }) =>
    marginOf(bound, extremeOf(measure, points[point], bound.side)),
  );
}
