import type { Scored } from '../acquisition.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import { TUNING } from '../tuning.ts';

/** Closer than this, or than an eighth of the way across a ranking, two designs are twins. */
const TWIN_DISTANCE = 0.03;

export function byScore(first: { score: number }, second: { score: number }): number {
  return second.score - first.score;
}

/** The first `count` of a ranking that keep a distance, a root mean square over the axes, from each other. */
export function spaced<Item extends { x: DesignVector }>(
  ranked: Item[],
  count: number,
  distance: number,
  taken: Item[] = [],
): Item[] {
  const chosen = [...taken];
  for (const item of ranked) {
    if (chosen.length >= count) break;
    const least = item.x.unit.length * distance ** 2;
    const apart = ({ x }: Item): boolean => squaredDistance(x, item.x) >= least && x.key !== item.x.key;
    if (chosen.every(apart)) chosen.push(item);
  }
  return chosen;
}

/** The best `count`, without the near twins that a local search leaves behind it in a continuous space. */
export function variety(ranked: Scored[], count: number, taken: Scored[] = []): Scored[] {
  if (ranked.length === 0) return taken;
  const farthest = ranked.reduce((most, { x }) => Math.max(most, squaredDistance(x, ranked[0].x)), 0);
  const distance = Math.min(TWIN_DISTANCE, Math.sqrt(farthest / ranked[0].x.unit.length) / 8);
  return spaced(ranked, count, 0, spaced(ranked, count, distance, taken));
}

/** A free form's options: up to `count` that differ visibly and may meet the limits, and others only to make up the fewest. */
export function distinct(ranked: Scored[], count: number, taken: Scored[]): Scored[] {
  const { shortest, fewestOptions, leastFeasibility } = TUNING.sidestep;
  const distance = shortest / 2 / Math.sqrt(ranked.at(0)?.x.unit.length ?? 1);
  const fewest = Math.min(count, fewestOptions);
  const hopeful = ranked.filter(({ logFeasibility }) => logFeasibility > Math.log(leastFeasibility));
  const apart = spaced(ranked, fewest, distance, spaced(hopeful, count, distance, taken));
  return spaced(ranked, fewest, 0, apart);
}

export function vectorsOf(ranked: { x: DesignVector }[]): DesignVector[] {
  return ranked.map(({ x }) => x);
}

/** Ranks by score, but keeps the new batch as far apart as the one that leads the list now. */
export function batchFirst<Item extends Pick<Scored, 'x' | 'score'>>(
  items: Item[],
  batchSize: number,
): Item[] {
  const batch = items.slice(0, batchSize);
  const gaps = batch.flatMap(({ x }, index) =>
    batch.slice(0, index).map((other) => squaredDistance(x, other.x) / x.unit.length),
  );
  const ranked = items.toSorted(byScore);
  const distance = gaps.length > 0 ? 0.999 * Math.sqrt(Math.min(...gaps)) : 0;
  return spaced(ranked, items.length, 0, spaced(ranked, batchSize, distance));
}
