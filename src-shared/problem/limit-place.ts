import { z } from 'zod';
import { constraintsOf, type Interval, pointLimits, shapeLimits } from './limits.ts';
import type { Reference } from './objective.ts';
import { pointBounds } from './point-bounds.ts';
import type { Problem } from './schema.ts';
import type { LimitPlace } from './with-limit.ts';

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
