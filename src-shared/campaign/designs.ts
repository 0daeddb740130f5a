import { bisector } from 'd3-array';
import type { Observation } from './observation.ts';
import type { CampaignState, PendingDesign } from './state.ts';

type Designs = Pick<CampaignState, 'observations' | 'pending'>;

const byIndex = bisector(({ index }: { index: number }) => index);

/** Where design `index` stands, or would stand, in a list that is in the order of the designs' numbers. */
export function placeAmong(designs: readonly { index: number }[], index: number): number {
  return byIndex.left(designs, index);
}

function withIndex<Item extends { index: number }>(designs: readonly Item[], index: number): Item | null {
  const found = designs[placeAmong(designs, index)];
  return found?.index === index ? found : null;
}

/** Results come in any order, so a design's index is not its place among the observations. */
export function observationAt(
  { observations }: Pick<Designs, 'observations'>,
  index: number,
): Observation | null {
  return withIndex(observations, index);
}

export function pendingAt({ pending }: Pick<Designs, 'pending'>, index: number): PendingDesign | null {
  return withIndex(pending, index);
}

/** It came with its result, and took nothing from the budget. */
export function isFromOutside({ chosenBy }: Pick<Observation, 'chosenBy'>): boolean {
  return chosenBy === 'imported' || chosenBy === 'trade-off';
}

/** A new brief ruled it out while it waited, so it was never solved. */
export function isWithdrawn({ evaluation }: Pick<Observation, 'evaluation'>): boolean {
  return evaluation.results.length === 0;
}

/** With or without a result. */
export function chosenAt(state: Designs, index: number): Observation | PendingDesign | null {
  return observationAt(state, index) ?? pendingAt(state, index);
}

export function designCount({ observations, pending }: Designs): number {
  return observations.length + pending.length;
}

/** With or without a result, in the order of their numbers. */
export function allChosen({ observations, pending }: Designs): (Observation | PendingDesign)[] {
  return [...observations, ...pending].sort((one, other) => one.index - other.index);
}

/** Those that count as tried. One that lacks what the brief reads may be chosen again. */
export function allTried({ observations, pending }: Designs): (Observation | PendingDesign)[] {
  return [...observations.filter(({ lacks }) => !lacks), ...pending];
}
