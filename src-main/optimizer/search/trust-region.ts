import { strategyOf } from '../../../src-shared/campaign/strategy.ts';
import { direction } from '../../../src-shared/problem/objective.ts';
import { MANY_VARIABLES } from '../domain.ts';
import type { History } from '../model/history.ts';

const FIRST_RADIUS = 0.3;
const LARGEST_RADIUS = 0.6;
const SMALLEST_RADIUS = 0.02;
const GROWTH = 1.4;
const SHRINKAGE = 0.88;

/**
 * How far from the best design to search, along each axis of the unit cube; null
 * for no limit. As in TuRBO (Eriksson et al., 2019) it grows with success, shrinks with failure and
 * starts over once it has collapsed. It is replayed from the results, so it needs no state.
 */
export function trustRadius({ known, domain }: History): number | null {
  if (strategyOf(known.method).search === 'plain' || domain.dimensions < MANY_VARIABLES) return null;
  const sign = direction(known.problem);
  let radius = FIRST_RADIUS;
  let best = Number.NEGATIVE_INFINITY;
  for (const { outcome, chosenBy } of known.observations) {
    const value = outcome.status === 'feasible' ? sign * outcome.objective : Number.NEGATIVE_INFINITY;
    if (chosenBy === 'optimizer' && Number.isFinite(best)) radius *= value > best ? GROWTH : SHRINKAGE;
    radius = radius < SMALLEST_RADIUS ? FIRST_RADIUS : Math.min(radius, LARGEST_RADIUS);
    best = Math.max(best, value);
  }
  return radius;
}
