import { OBJECTIVES } from '../measures/objectives.ts';
import { POINT_MEASURES, type PointMeasure } from '../measures/point.ts';
import { sidesOf } from './limits.ts';
import { perProblem } from './per-problem.ts';
import { LIMITED_AT_POINTS, type Problem, type Sides } from './schema.ts';

/** One point's part in the objective. */
export interface Term {
  point: number;
  weight: number;
  measure: PointMeasure;
  /** Either more (1) or less (-1) is better, or the measure is to lie between a target's sides. */
  aim: 1 | -1 | Sides;
}

/** None where the objective is of the shape alone. */
export const termsOf = perProblem(({ points, objective }): Term[] =>
  points.flatMap(({ weight, target, objective: own = objective }, point): Term[] => {
    if (weight === 0) return [];
    const { measure, direction } = OBJECTIVES[own];
    if (!target) return 'needs' in measure ? [{ point, weight, measure, aim: direction }] : [];
    return LIMITED_AT_POINTS.flatMap((name) => {
      const [measure, wanted] = [POINT_MEASURES[name], target[name]];
      return wanted === undefined ? [] : { point, weight, measure, aim: sidesOf(wanted, measure, true) };
    });
  }),
);

/** Whether points have objectives or targets of their own, which only a score can weigh together. */
export const isScored = perProblem(({ points, objective }): boolean =>
  points.some((point) => point.weight > 0 && (point.target || (point.objective ?? objective) !== objective)),
);

export function limitedAt({ points }: Problem, point: number): PointMeasure[] {
  return LIMITED_AT_POINTS.filter((name) => points[point][name] !== undefined).map(
    (name) => POINT_MEASURES[name],
  );
}

const measuresByPoint = perProblem((problem): PointMeasure[][] =>
  problem.points.map((_, point) => [
    ...termsOf(problem).flatMap((term) => (term.point === point ? term.measure : [])),
    ...limitedAt(problem, point),
  ]),
);

/** All that the objective and the limits read at a point. */
export function measuresAt(problem: Problem, point: number): readonly PointMeasure[] {
  return measuresByPoint(problem)[point];
}
