import { mapValues } from 'es-toolkit';
import { measureShape } from '../airfoil/features.ts';
import { surfacesOf } from '../airfoil/surfaces.ts';
import { type Measure, namesOf } from '../measures/measure.ts';
import { POINT_MEASURES, type PointMeasure } from '../measures/point.ts';
import {
  localThickness,
  SHAPE_MEASURES,
  type ShapeMeasure,
  type ShapeMeasureName,
} from '../measures/shape.ts';
import { baselineSection } from './family.ts';
import type { Path } from './fault.ts';
import { pointName } from './operating-points.ts';
import { perProblem } from './per-problem.ts';
import { LIMITED_AT_POINTS, type Limit, type Problem, type Sides } from './schema.ts';

/** A limit in plain numbers. */
export interface Interval {
  min?: number;
  max?: number;
  /** The value that it stands for, where the limit is an exact one. */
  exactly?: number;
}

/** A problem's `constraints`, with exact values and the baseline's own turned into intervals. */
export type Constraints = Omit<Problem['constraints'], ShapeMeasureName | 'thicknessAt'> &
  Partial<Record<ShapeMeasureName, Interval>> & { thicknessAt?: (Interval & { x: number })[] };

/** A limit, and where a problem states it. */
export interface StatedLimit<Kind extends Measure = Measure, Form extends Sides = Sides> {
  path: Path;
  /** Such as "CM at Cruise". */
  label: string;
  measure: Kind;
  limit: Form;
}

/** Of a measure's `leastScale`. */
const USUAL_TOLERANCE = 0.04;
/** Of a measure's tolerance. The baseline's coordinates measure a little otherwise than the design that equals them. */
const BASELINE_LEEWAY = 0.4;

/** Where more or less is always better, the baseline's value is one to match or beat, and so is a target. */
export function sidesOf(limit: Limit, { better }: Measure, isTarget = false): Sides {
  if (typeof limit === 'object') return limit;
  if (better && (isTarget || limit === 'baseline')) return better > 0 ? { min: limit } : { max: limit };
  return { min: limit, max: limit };
}

export function isBaselines({ min, max }: Sides): boolean {
  return min === 'baseline' || max === 'baseline';
}

function toleranceOf({ leastScale, tolerance = USUAL_TOLERANCE * leastScale, factor = 1 }: Measure): number {
  return tolerance / factor;
}

/** No search can land on an exact value, so one becomes the measure's tolerance around it. */
export function intervalOf(
  { min, max }: Sides,
  measure: Measure,
  ofBaseline: (side: 'min' | 'max') => number,
): Interval {
  const low = min === 'baseline' ? ofBaseline('min') : min;
  const high = max === 'baseline' ? ofBaseline('max') : max;
  if (min !== max || low === undefined || high === undefined)
    return { ...(low !== undefined && { min: low }), ...(high !== undefined && { max: high }) };
  const room = toleranceOf(measure);
  return { min: low - room, max: high + room, exactly: (low + high) / 2 };
}

export const constraintsOf = perProblem(({ constraints, shape }): Constraints => {
  const resolved = (limit: Limit, measure: ShapeMeasure): Interval =>
    intervalOf(sidesOf(limit, measure), measure, (side) => {
      if (!shape.baseline) return Number.NaN;
      const surfaces = surfacesOf(baselineSection(shape.baseline).section);
      const leeway = BASELINE_LEEWAY * toleranceOf(measure);
      return (
        measure.read({ surfaces, features: measureShape(surfaces) }) + (side === 'min' ? -leeway : leeway)
      );
    });
  return {
    ...constraints,
    ...mapValues(SHAPE_MEASURES, (measure, name) => {
      const limit = constraints[name];
      return limit === undefined ? undefined : resolved(limit, measure);
    }),
    thicknessAt: constraints.thicknessAt?.map(({ x, ...limit }) => ({
      x,
      ...resolved(limit, localThickness(x)),
    })),
  };
});

/** As a problem states them or, from `constraintsOf`, in plain numbers. */
export function shapeLimits(constraints: Constraints): StatedLimit<ShapeMeasure, Interval>[];
export function shapeLimits(constraints: Problem['constraints']): StatedLimit<ShapeMeasure>[];
export function shapeLimits(constraints: Problem['constraints']): StatedLimit<ShapeMeasure>[] {
  const stated = (
    measure: ShapeMeasure,
    limit: Limit | undefined,
    ...path: Path
  ): StatedLimit<ShapeMeasure>[] =>
    limit === undefined
      ? []
      : [{ path: ['constraints', ...path], label: measure.label, measure, limit: sidesOf(limit, measure) }];
  return [
    ...namesOf(SHAPE_MEASURES).flatMap((name) => stated(SHAPE_MEASURES[name], constraints[name], name)),
    ...(constraints.thicknessAt ?? []).flatMap((limit, index) =>
      stated(localThickness(limit.x), limit, 'thicknessAt', index),
    ),
  ];
}

/** Such as "CM at Cruise". */
export function labelAt(problem: Problem, point: number, { symbol }: Measure): string {
  return problem.points.length > 1 ? `${symbol} at ${pointName(problem, point)}` : symbol;
}

export const pointLimits = perProblem((problem): (StatedLimit<PointMeasure> & { point: number })[] =>
  problem.points.flatMap((settings, point) =>
    LIMITED_AT_POINTS.flatMap((name) => {
      const [measure, limit] = [POINT_MEASURES[name], settings[name]];
      const label = labelAt(problem, point, measure);
      return limit === undefined
        ? []
        : [{ path: ['points', point, name], label, measure, limit: sidesOf(limit, measure), point }];
    }),
  ),
);
