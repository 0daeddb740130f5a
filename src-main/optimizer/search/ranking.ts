import { type Site, squaredDistance } from '../domain.ts';
import type { Forecast } from '../model/surrogate.ts';

/** Closer than this, or than an eighth of the way across a ranking, two sites are twins. */
const TWIN_DISTANCE = 0.03;

export function byScore(first: { score: number }, second: { score: number }): number {
  return second.score - first.score;
}

/** The first `count` of a ranking that keep a distance, a root mean square over the axes, from each other. */
export function spaced<Item extends { site: Site }>(
  ranked: Item[],
  count: number,
  distance: number,
  taken: Item[] = [],
): Item[] {
  const chosen = [...taken];
  for (const item of ranked) {
    if (chosen.length >= count) break;
    const least = item.site.unit.length * distance ** 2;
    const apart = ({ site }: Item): boolean =>
      squaredDistance(site, item.site) >= least && site.key !== item.site.key;
    if (chosen.every(apart)) chosen.push(item);
  }
  return chosen;
}

/** The best `count`, without the near twins that a climb leaves behind it in a continuous space. */
export function variety(ranked: Forecast[], count: number, taken: Forecast[] = []): Forecast[] {
  if (ranked.length === 0) return taken;
  const farthest = ranked.reduce(
    (most, { site }) => Math.max(most, squaredDistance(site, ranked[0].site)),
    0,
  );
  const distance = Math.min(TWIN_DISTANCE, Math.sqrt(farthest / ranked[0].site.unit.length) / 8);
  return spaced(ranked, count, 0, spaced(ranked, count, distance, taken));
}

export function sitesOf(forecasts: Forecast[]): Site[] {
  return forecasts.map(({ site }) => site);
}

/** Ranks by score, but keeps the new batch as far apart as the one that leads the list now. */
export function batchFirst<Item extends Pick<Forecast, 'site' | 'score'>>(
  items: Item[],
  batchSize: number,
): Item[] {
  const batch = items.slice(0, batchSize);
  const gaps = batch.flatMap(({ site }, index) =>
    batch.slice(0, index).map((other) => squaredDistance(site, other.site) / site.unit.length),
  );
  const ranked = items.toSorted(byScore);
  const distance = gaps.length > 0 ? 0.999 * Math.sqrt(Math.min(...gaps)) : 0;
  return spaced(ranked, items.length, 0, spaced(ranked, batchSize, distance));
}
