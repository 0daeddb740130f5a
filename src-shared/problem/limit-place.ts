import { z } from 'zod';
import { measureShape } from '../airfoil/features.ts';
import type { Reply } from '../evaluation.ts';
import { isSolved } from '../flow.ts';
import { namesOf } from '../measures/measure.ts';
import type { PointMeasure } from '../measures/point.ts';
import { SHAPE_MEASURES, type ShapeMeasure } from '../measures/shape.ts';
import { limitAt } from './brief-lines.ts';
import type { Design } from './design.ts';
import { constraintsOf, type Interval, pointLimits, shapeLimits } from './limits.ts';
import type { Reference } from './objective.ts';
import { extremeOf, pointBounds } from './point-bounds.ts';
import type { Problem } from './schema.ts';
import { LIMITED_AT_POINTS } from './schema.ts';
import { designSpace } from './space.ts';
import { isSamePlace, type LimitPlace } from './with-limit.ts';

export const limitPlaceSchema = z.object({
  measure: z.string(),
  point: z.int().nonnegative().optional(),
  x: z.number().optional(),
}) satisfies z.ZodType<LimitPlace>;

export const LIMIT_SIDES = ['min', 'max'] as const;
export type LimitSide = (typeof LIMIT_SIDES)[number];
/** The way in which each side is eased. */
export const OUTWARDS = { min: -1, max: 1 };

/** The limit at a place in plain numbers, as a file writes them; empty where there is none. */
export function intervalAt(
  problem: Problem,
  { measure, point = 0, x }: LimitPlace,
  baseline: Reference,
): Interval {
  const constraints = constraintsOf(problem);
  const ofShape = shapeLimits(constraints).find(
    ({ path: [, name, station] }) => name === measure && constraints.thicknessAt?.[Number(station)]?.x === x,
  );
  if (ofShape) return { min: ofShape.limit.min, max: ofShape.limit.max };
  const stated = pointLimits(problem).find((limit) => limit.point === point && limit.path[2] === measure);
  const bounds = pointBounds(problem, baseline).filter(
    (each) => each.point === point && each.measure === stated?.measure,
  );
  return Object.fromEntries(bounds.map(({ bound: { side, bound } }) => [side, bound]));
}

/** What a design has at a place, as a file writes it; across a band, the value nearest to a side. NaN where it is not known. */
export function readAt(
  problem: Problem,
  place: LimitPlace,
  side: LimitSide,
  { design, evaluation }: { design: Design; evaluation: Reply },
): number {
  const measure = limitAt(problem, place).measure as PointMeasure | ShapeMeasure;
  if ('needs' in measure) {
    const result = evaluation.points[place.point ?? 0];
    return isSolved(result) ? extremeOf(measure, result, side) : Number.NaN;
  }
  const surfaces = designSpace(problem).surfaces(design);
  return measure.read({ surfaces, features: measureShape(surfaces) });
}

/** Where a spar or a hinge needs depth. */
export const REAR_STATION = 0.75;

/** Each measure of the shape, and each of the flow at each point. */
export function everyPlace({ points }: Problem): LimitPlace[] {
  return [
    ...namesOf(SHAPE_MEASURES).map((measure) => ({ measure })),
    { measure: 'thicknessAt', x: REAR_STATION },
    ...points.flatMap((_, point) => LIMITED_AT_POINTS.map((measure) => ({ measure, point }))),
  ];
}

export function isPlaceIn(problem: Problem, place: LimitPlace): boolean {
  const isOnChord = place.x !== undefined && place.x > 0 && place.x < 1;
  return everyPlace(problem).some((each) =>
    isSamePlace(each, isOnChord ? { ...place, x: REAR_STATION } : place),
  );
}
