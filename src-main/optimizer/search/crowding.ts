import { partition } from 'es-toolkit';
import { type Site, squaredDistance } from '../domain.ts';
import { hasFailed, mostTelling } from '../model/history.ts';
import type { Forecast, Surrogate } from '../model/surrogate.ts';

/** Distances in the unit cube within which a design is practically one already tried, or one in its batch. */
const APART = { tried: 0.03, batch: 0.12 };
/** A design that is predicted to beat the best by this share repeats no solved one, however close it lies. */
const REAL_GAIN = 2e-3;
const MOST_COMPARED = 200;

/**
 * Moves practical repeats to the end of a ranking. Once an optimum is pinned down they would head it
 * for ever, when the budget is better spent where the surrogate may be wrong.
 */
export function repeatsLast(ranked: Forecast[], surrogate: Surrogate): Forecast[] {
  const { history, believed, sign, incumbent } = surrogate;
  const { domain, tried, focus } = history;
  const coarse = domain.steps.every((step) => step >= APART.tried);
  const earlier = coarse ? [] : mostTelling(tried, focus, MOST_COMPARED);
  const failed = earlier.filter(hasFailed);
  const clearOf = (others: { site: Site }[], site: Site, distance: number): boolean =>
    others.every((other) => squaredDistance(site, other.site) >= distance ** 2);
  const gains = (mean: number): boolean =>
    history.best !== null && sign * (mean - incumbent) > REAL_GAIN * Math.abs(incumbent);
  const isNew = ({ site, mean }: Forecast): boolean =>
    clearOf(gains(mean) ? failed : earlier, site, APART.tried) && clearOf(believed, site, APART.batch);
  return partition(ranked, isNew).flat();
}
