import { sumBy } from 'es-toolkit';
import { meanOver, samplesIn } from '../../src-shared/band.ts';
import type { Performance } from '../../src-shared/flow.ts';
import { isBaselines, pointLimits } from '../../src-shared/problem/limits.ts';
import { direction, objectiveOf } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { termsOf } from '../../src-shared/problem/terms.ts';

/**
 * How good a baseline's setting is at one point; more is better. Where its own value is all that designs
 * are held to, it is set for that value, or a design would meet it by moving its flap alone.
 */
export function trimMerit(problem: Problem, point: number): (result: Performance) => number {
  const isHere = (each: { point: number }): boolean => each.point === point;
  const terms = termsOf(problem).filter(isHere);
  const demands =
    terms.length > 0
      ? terms.flatMap(({ measure, aim }) => (typeof aim === 'object' ? { measure, limit: aim } : []))
      : pointLimits(problem).filter(isHere);
  const oneSided = demands.filter(({ limit }) => isBaselines(limit) && limit.min !== limit.max);
  if (oneSided.length > 0)
    return (result) =>
      sumBy(oneSided, ({ measure, limit }) => {
        const value = meanOver(samplesIn(result), measure.read) / measure.leastScale;
        return limit.min === 'baseline' ? value : -value;
      });
  const alone = { ...problem, points: [{ ...problem.points[point], weight: 1 }] };
  const aims = termsOf(alone).map(({ aim }) => aim);
  // Where the objective cannot tell one setting from another, a pilot would choose the least drag.
  if (aims.length === 0 || aims.some((aim) => typeof aim === 'object' && isBaselines(aim)))
    return ({ cd }) => -cd;
  return (result) => direction(alone) * objectiveOf(alone, null, [result], null);
}
