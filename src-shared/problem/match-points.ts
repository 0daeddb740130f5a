import { isEqual, pick } from 'es-toolkit';
import type { OperatingPoint, Problem } from './schema.ts';

const FLOW = ['alpha', 'cl', 'alphaOf', 're', 'reScaling', 'mach', 'ncrit', 'tripTop', 'tripBottom'] as const;

/** From the surest sign that two points are the same one to the weakest. */
const SIGNS: ((one: OperatingPoint, other: OperatingPoint, inSamePlace: boolean) => boolean)[] = [
  (one, other) => Boolean(one.name) && one.name === other.name,
  (one, other) => isEqual(one, other),
  (one, other) => isEqual(pick(one, FLOW), pick(other, FLOW)),
  (one, other, inSamePlace) => inSamePlace && !(one.name && other.name),
];

/** For each point of `after`, its place in `before`; -1 for a new one. */
export function matchPoints(before: Problem, after: Problem): number[] {
  const places = after.points.map(() => -1);
  for (const isSame of SIGNS) {
    for (const [place, point] of after.points.entries()) {
      if (places[place] >= 0) continue;
      places[place] = before.points.findIndex(
        (old, oldPlace) => !places.includes(oldPlace) && isSame(old, point, oldPlace === place),
      );
    }
  }
  return places;
}
