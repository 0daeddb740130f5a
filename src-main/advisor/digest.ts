import { maxIndex } from 'd3-array';
import { bestFirst } from '../../src-shared/campaign/best.ts';
import type { Knowledge, Observation } from '../../src-shared/campaign/observation.ts';
import type { Axis } from '../../src-shared/problem/design.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

const BEST = 20;
const RECENT = 20;
export const MAX_SHOWN = 60;

/** The observations that a prompt has room for: the best, the latest, then a spread over the rest. */
export function digest(known: Knowledge, wanted: Observation[] = []): Observation[] {
  const { observations } = known;
  if (observations.length <= MAX_SHOWN) return observations;
  const shown = new Set([
    ...bestFirst(known.problem, observations).slice(0, BEST),
    ...observations.slice(-RECENT),
  ]);
  const { variables } = designSpace(known.problem);
  const gaps = observations.map(() => Number.POSITIVE_INFINITY);
  const show = (added: Observation): void => {
    shown.add(added);
    observations.forEach((other, place) => {
      gaps[place] = other === added ? -1 : Math.min(gaps[place], squaredDistance(variables, added, other));
    });
  };
  for (const observation of [...shown, ...wanted.slice(0, MAX_SHOWN - shown.size)]) show(observation);
  // Farthest-point sampling (Gonzalez, 1985).
  while (shown.size < MAX_SHOWN) show(observations[maxIndex(gaps)]);
  return observations.filter((observation) => shown.has(observation));
}

function squaredDistance(variables: Axis[], first: Observation, second: Observation): number {
  let total = 0;
  for (const { name, min, max } of variables) {
    total += ((first.design[name] - second.design[name]) / (max - min || 1)) ** 2;
  }
  return total;
}
