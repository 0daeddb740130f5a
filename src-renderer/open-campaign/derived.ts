import { resultCount } from '../../src-shared/campaign/observation.ts';
import type { CampaignState, Round } from '../../src-shared/campaign/state.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { describeObjective } from '../../src-shared/problem/objective.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { type Campaign, useCampaign } from './store.ts';

export function useSpace(): DesignSpace {
  return useCampaign(({ shown }) => designSpace(shown.problem));
}

export function useObjectiveSymbol(): string {
  return useCampaign(({ shown }) => describeObjective(shown.problem).symbol);
}

/** The path parameter of every request about the open campaign. */
export function useParam(): { id: string } {
  return { id: useCampaign(({ id }) => id) };
}

/** The round on screen as it was in the end decided, unless a corrected result had it thrown away. */
export function roundShown({ shown, live }: Campaign): Round | undefined {
  const round = shown.rounds.at(-1);
  const later = round && live.rounds[round.iteration - 1];
  return later?.review?.seq === round?.review?.seq ? later : round;
}

const measured = new WeakMap<Design, Record<string, number>>();

/** A feature costs a measurement of the shape, and plots ask for thousands at each step. */
export function valueOn(space: DesignSpace, design: Design, axis: string): number {
  if (Object.hasOwn(design, axis)) return design[axis];
  const values = measured.get(design) ?? space.measure(design);
  measured.set(design, values);
  return values[axis];
}

/** Changes exactly when the surrogate does. */
export function surrogateVersion({ observations, rounds, corrections, superseded }: CampaignState): string {
  return `${resultCount(observations)} ${rounds.length} ${corrections.length} ${superseded.length}`;
}

/** The event at which to read stored flows, where replay shows another brief than the one in force. */
export function earlierBriefAt({ shown, live }: Campaign): string | undefined {
  return shown.briefs.length < live.briefs.length
    ? String(live.briefs[shown.briefs.length].seq - 1)
    : undefined;
}
