import { isEqual, union } from 'es-toolkit';
import { allChosen } from '../../src-shared/campaign/designs.ts';
import type { Method } from '../../src-shared/campaign/method.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Loaded } from './compared.ts';

export interface Divergence {
  /** As a fork and its parent, or an export and its original, share them. */
  sharedEvents: number;
  sharedDesigns: number;
  /** The first iteration that was decided otherwise, 0 for the starts; null when one only went further. */
  iteration: number | null;
  /** The settings of the method that differ. */
  settings: (keyof Method)[];
}

function sharedLength<Item>(one: Item[], other: Item[], read: (item: Item) => unknown): number {
  const shorter = Math.min(one.length, other.length);
  let length = 0;
  while (length < shorter && isEqual(read(one[length]), read(other[length]))) length++;
  return length;
}

export function divergenceOf(one: Loaded, other: Loaded): Divergence {
  const [designs, otherDesigns] = [one, other].map(({ state }) =>
    allChosen(state).map(({ iteration, design, filedAs }) => ({
      iteration,
      key: filedAs ?? designSpace(state.problem).key(design),
    })),
  );
  const sharedDesigns = sharedLength(designs, otherDesigns, ({ key }) => key);
  const [rounds, otherRounds] = [one, other].map(({ state }) => state.rounds.filter(({ answer }) => answer));
  const alike = sharedLength(rounds, otherRounds, ({ answer }) => answer?.edit);
  // An edit may come well before the first design that it changes.
  const iterations = [
    ...(rounds[alike] && otherRounds[alike] ? [rounds[alike].iteration] : []),
    ...(designs[sharedDesigns] && otherDesigns[sharedDesigns]
      ? [designs[sharedDesigns].iteration, otherDesigns[sharedDesigns].iteration]
      : []),
  ];
  const [method, otherMethod] = [one.state.method, other.state.method];
  const settings = union(Object.keys(method), Object.keys(otherMethod)) as (keyof Method)[];
  return {
    sharedEvents: sharedLength(one.entries, other.entries, (entry) => entry),
    sharedDesigns,
    iteration: iterations.length > 0 ? Math.min(...iterations) : null,
    settings: settings.filter((setting) => !isEqual(method[setting], otherMethod[setting])),
  };
}
