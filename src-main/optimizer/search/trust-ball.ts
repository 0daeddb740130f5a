import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { direction } from '../../../src-shared/problem/objective.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import type { Solved, TrainingData } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';

export interface Ball {
  centre: DesignVector;
  radius: number;
}

/** By what share one design is better than another, with each unit of broken limits at a price. */
export function leadOf(sign: 1 | -1, design: Solved, other: Solved, missPrice: number): number {
  const gain = (sign * (design.objective - other.objective)) / (Math.abs(other.objective) || 1);
  return gain - missPrice * (design.miss - other.miss);
}

/**
 * Where a free form's model is trusted: around the best design, which may be one that only just breaks a limit.
 * A step that falls far short of its forecast, as over the edge of a drag bucket, halves the next one (Conn et
 * al., 2000). The ball starts over once it has collapsed. It is replayed from the results, so it needs no state.
 */
export function trustBall({ known, tried, solved, focus }: TrainingData): Ball {
  const sign = direction(known.problem);
  const { first, largest, smallest, shrinkage, missPrice, letdown } = TUNING.trustBall;
  const results = new Map(solved.map((row) => [row.x, row]));
  let centre: Solved | undefined;
  let radius: number = first;
  for (const { x, observation } of tried) {
    const result = results.get(x);
    if (result?.miss === Number.POSITIVE_INFINITY) continue;
    const isWhole = result && !result.isUnchecked;
    const lead = isWhole && centre ? leadOf(sign, result, centre, missPrice) : Number.NEGATIVE_INFINITY;
    if (
      centre &&
      observation.index >= known.firstUnderBrief &&
      (observation.chosenBy === 'optimizer' ||
        (observation.chosenBy === 'start' && usesPrior(known.method) && known.method.init === 'auto'))
    ) {
      const step = Math.sqrt(squaredDistance(x, centre.x));
      const hoped = { ...centre, objective: observation.forecast?.surrogate.mean ?? centre.objective };
      const isLetdown = !result || leadOf(sign, result, hoped, TUNING.climb.missPrice) < -letdown;
      if (lead > 0) radius = Math.min(largest, Math.max(radius, 2 * step));
      else radius = isLetdown ? Math.min(radius, step / 2) : shrinkage * radius;
      if (radius < smallest) radius = first;
    }
    if (isWhole && (!centre || lead > 0)) centre = result;
  }
  return { centre: centre?.x ?? focus, radius };
}
