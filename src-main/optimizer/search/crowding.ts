import { partition } from 'es-toolkit';
import type { Acquisition, Scored } from '../acquisition.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import { hasFailed, mostTelling } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';

/**
 * Moves practical repeats to the end of a ranking. Once an optimum is pinned down they would head it
 * for ever, when the budget is better spent where the model may be wrong.
 */
export function repeatsLast(ranked: Scored[], acquisition: Acquisition): Scored[] {
  const { data, model } = acquisition;
  const { apart } = TUNING.acquisition;
  const { space, tried, focus } = data;
  const coarse = space.steps.every((step) => step >= apart.tried);
  const earlier = coarse ? [] : mostTelling(tried, focus, TUNING.mostRows.repeats);
  const failed = earlier.filter(hasFailed);
  const clearOf = (others: { x: DesignVector }[], x: DesignVector, distance: number): boolean =>
    others.every((other) => squaredDistance(x, other.x) >= distance ** 2);
  // A design that is predicted to gain repeats no solved one, however close it lies.
  const isNew = ({ x }: Scored): boolean =>
    clearOf(acquisition.isGain(x) ? failed : earlier, x, apart.tried) &&
    clearOf(data.solved.length === 0 ? failed : [], x, apart.batch / 2) &&
    clearOf(model.fantasies, x, apart.batch);
  return partition(ranked, isNew).flat();
}
