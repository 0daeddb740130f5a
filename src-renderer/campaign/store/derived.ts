import type { Observation } from '../../../src-shared/campaign/observation.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { describeObjective } from '../../../src-shared/problem/assess.ts';
import type { Design, DesignSpace } from '../../../src-shared/problem/design.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { useCampaign } from './store.ts';

export function useSpace(): DesignSpace {
  return useCampaign(({ live }) => designSpace(live.problem));
}

export function useObjectiveSymbol(): string {
  return useCampaign(({ live }) => describeObjective(live.problem).symbol);
}

/** The path parameter of every request about the open campaign. */
export function useParam(): { id: string } {
  return { id: useCampaign(({ id }) => id) };
}

const measured = new WeakMap<Design, Record<string, number>>();

/** A feature costs a measurement of the shape, and plots ask for thousands at each step. */
export function valueOn(space: DesignSpace, design: Design, axis: string): number {
  if (Object.hasOwn(design, axis)) return design[axis];
  const values = measured.get(design) ?? space.measure(design);
  measured.set(design, values);
  return values[axis];
}

export function isLookedUp({ evaluation }: Pick<Observation, 'evaluation'>): boolean {
  return evaluation.source === 'pool';
}

/** Changes exactly when the surrogate does. */
export function surrogateVersion({ observations, rounds, corrections }: CampaignState): string {
  return `${observations.length} ${rounds.length} ${corrections.length}`;
}
