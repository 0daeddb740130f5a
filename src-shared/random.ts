import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Draws uniformly from [0, 1). */
export type Random = () => number;

const WARM_UP_DRAWS = 8;

/** An independent stream for each seed, purpose and iteration, so that a resumed run draws the same. */
export function randomStream(...key: (string | number)[]): Random {
  let hash = 0x811c9dc5;
  for (const character of key.join('/')) hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193);
  const generator = xoroshiro128plus(hash);
  // Close seeds give close first draws.
  for (let draw = 0; draw < WARM_UP_DRAWS; draw++) generator.next();
  return () => uniformFloat64(generator);
}

export function uniform(random: Random, min: number, max: number): number {
  return min + (max - min) * random();
}

/** A standard normal draw (Box and Muller, 1958). */
export function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
