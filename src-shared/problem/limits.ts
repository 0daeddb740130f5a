import type { Coefficients } from '../flow.ts';
import { type Measure, namesOf } from '../measures/measure.ts';
import { POINT_MEASURES, type PointMeasure } from '../measures/point.ts';
import { localThickness, SHAPE_MEASURES, type ShapeMeasure } from '../measures/shape.ts';
import type { Margin } from './design.ts';
import type { Path } from './fault.ts';
import { type Bound, boundsOf, marginOf } from './margin.ts';
import { pointName } from './operating-points.ts';
import { perProblem } from './per-problem.ts';
import { LIMITED_AT_POINTS, type Limit, type Problem } from './schema.ts';

/** A limit as a problem states it. */
export interface StatedLimit<Kind extends Measure = Measure> {
  path: Path;
  /** Such as "CM at Cruise". */
  label: string;
  measure: Kind;
  limit: Limit;
}

export function shapeLimits(constraints: Problem['constraints']): StatedLimit<ShapeMeasure>[] {
  const stated = (
    measure: ShapeMeasure,
    limit: Limit | undefined,
    ...path: Path
  ): StatedLimit<ShapeMeasure>[] =>
    limit ? [{ path: ['constraints', ...path], label: measure.label, measure, limit }] : [];
  return [
    ...namesOf(SHAPE_MEASURES).flatMap((name) => stated(SHAPE_MEASURES[name], constraints[name], name)),
    ...(constraints.thicknessAt ?? []).flatMap((limit, index) =>
      stated(localThickness(limit.x), limit, 'thicknessAt', index),
    ),
  ];
}

export function pointLimits(problem: Problem): (StatedLimit<PointMeasure> & { point: number })[] {
  return problem.points.flatMap((settings, point) =>
    LIMITED_AT_POINTS.flatMap((name) => {
      const [measure, limit] = [POINT_MEASURES[name], settings[name]];
      const label = measure.symbol + (problem.points.length > 1 ? ` at ${pointName(problem, point)}` : '');
      return limit ? [{ path: ['points', point, name], label, measure, limit, point }] : [];
    }),
  );
}

/** One side of a limit on the flow. */
export interface PointBound {
  point: number;
  measure: PointMeasure;
  bound: Bound;
}

export const pointBounds = perProblem((problem): PointBound[] =>
  pointLimits(problem).flatMap(({ point, label, measure, limit }) =>
    boundsOf(limit, { ...measure, label }).map((bound) => ({ point, measure, bound })),
  ),
);

/** The limits on the flow against solved or predicted values, in the order of `pointBounds`. */
export function aerodynamicMargins(problem: Problem, points: readonly Coefficients[]): Margin[] {
  return pointBounds(problem).map(({ point, measure, bound }) =>
    marginOf(bound, measure.read(points[point])),
  );
}
