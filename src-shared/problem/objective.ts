import { measureShape } from '../airfoil/features.ts';
import type { Coefficients, PointResult } from '../flow.ts';
import { OBJECTIVES } from '../measures/objectives.ts';
import type { PointMeasure } from '../measures/point.ts';
import type { Design } from './design.ts';
import type { Problem } from './schema.ts';
import { designSpace } from './space.ts';

/** 1 when a higher objective is better, -1 when a lower one is. */
export function direction({ objective }: Problem): 1 | -1 {
  return OBJECTIVES[objective].direction;
}

/** Whether the objective is a ratio to the baseline's, so that no design has a score before it does. */
export function isRelative({ objective, shape }: Problem): boolean {
  return OBJECTIVES[objective].relative !== undefined && shape.baseline !== undefined;
}

/** What the objective reads at a point. Null where the point does not count, or the shape alone does. */
export function meritAt(problem: Problem, point: number): PointMeasure | null {
  const { measure } = OBJECTIVES[problem.objective];
  return 'needs' in measure && problem.points[point].weight > 0 ? measure : null;
}

export function describeObjective(problem: Problem): { label: string; symbol: string } {
  const { measure, relative } = OBJECTIVES[problem.objective];
  const { label, symbol } = (isRelative(problem) && relative) || measure;
  const averaged = problem.points.filter((_, point) => meritAt(problem, point)).length > 1;
  return { label: averaged ? `${label}, weighted mean` : label, symbol };
}

/**
 * Of a design, or of the baseline for null: a measure of its shape, or the weighted mean over its points.
 * That is relative only where the baseline is solved at every point that counts, so that ratios and plain
 * values are never mixed.
 */
export function objectiveOf(
  problem: Problem,
  design: Design | null,
  points: readonly Coefficients[],
  baseline: readonly (PointResult | Coefficients)[] | null,
): number {
  const goal = OBJECTIVES[problem.objective];
  const { measure } = goal;
  if (!('needs' in measure)) {
    const space = designSpace(problem);
    const surfaces =
      design || !space.baseline ? space.surfaces(design ?? space.home) : space.baseline.surfaces;
    return (measure.factor ?? 1) * measure.read({ surfaces, features: measureShape(surfaces) });
  }
  let [sum, relativeSum, weights] = [0, 0, 0];
  let relative = goal.relative !== undefined;
  for (let index = 0; index < problem.points.length; index++) {
    const { weight } = problem.points[index];
    if (weight === 0) continue;
    const term = weight * measure.read(points[index]);
    const reference = baseline?.[index];
    if (relative && reference && 'cd' in reference) relativeSum += term / measure.read(reference);
    else relative = false;
    sum += term;
    weights += weight;
  }
  return (relative ? relativeSum : sum) / weights;
}
