import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { direction } from '../../../src-shared/problem/objective.ts';
import type { TrainingData } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';

/**
 * How far from the best design to search, along each axis of the unit cube; null
 * for no limit. As in TuRBO (Eriksson et al., 2019) it grows with success, shrinks with failure and
 * starts over once it has collapsed. It is replayed from the results, so it needs no state.
 */
export function trustRadius({ known, space }: TrainingData): number | null {
  if (strategyOf(known.method).search === 'plain' || space.dimensions < TUNING.manyVariables) return null;
  const sign = direction(known.problem);
  const { first, largest, smallest, growth, shrinkage } = TUNING.trustRegion;
  let radius: number = first;
  let best = Number.NEGATIVE_INFINITY;
  for (const { outcome, chosenBy } of known.observations) {
    const value = outcome.status === 'feasible' ? sign * outcome.objective : Number.NEGATIVE_INFINITY;
    if (chosenBy === 'optimizer' && Number.isFinite(best)) radius *= value > best ? growth : shrinkage;
    radius = radius < smallest ? first : Math.min(radius, largest);
    best = Math.max(best, value);
  }
  return radius;
}
