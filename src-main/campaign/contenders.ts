import { asSolvedOnce, beats, bestFirst, bestOf } from '../../src-shared/campaign/best.ts';
import { leadersOf } from '../../src-shared/campaign/leaders.ts';
import type { Observation, Outcome } from '../../src-shared/campaign/observation.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { direction, hasOnlyTargets } from '../../src-shared/problem/objective.ts';

/** Whether a design that is solved once is worth its confirmation. */
export type Contends = (state: CampaignState, design: Pick<Observation, 'outcome' | 'chosenBy'>) => boolean;

/** A share of the objective. Panellings differ by as much, and the search soon betters such a gain. */
const HAIR = 0.005;

/** While the search goes on, one of its own designs that leads by a hair can wait. */
export const contendsNow: Contends = (state, { outcome, chosenBy }) => {
  const best = bestOf(state);
  if (!beats(state.problem, outcome, best)) return false;
  if (!best || (chosenBy !== 'optimizer' && chosenBy !== 'start')) return true;
  const [objective, incumbent] = [
    Number(outcome.objective),
    Number(asSolvedOnce(state, best).outcome.objective),
  ];
  const endsTheJob = hasOnlyTargets(state.problem) && objective === 1;
  return endsTheJob || direction(state.problem) * (objective - incumbent) > HAIR * Math.abs(incumbent);
};

/** Whether a design is ahead of all that meet the limits, so that it matters whether it does. */
export function mayLead(state: CampaignState, { objective }: Outcome): boolean {
  const { problem, observations } = state;
  const best = bestOf(state);
  if (!best || objective === null) return true;
  return [bestFirst(problem, observations)[0], asSolvedOnce(state, best)].every(
    ({ outcome }) => direction(problem) * (objective - Number(outcome.objective)) > 0,
  );
}

/** Designs that were spared the stall for trailing a best that has since fallen, the likeliest first. */
export function overlookedIn(state: CampaignState): Observation[] {
  return leadersOf(state).flatMap(({ observation, isRuledOut }) =>
    observation.outcome.status === 'unchecked' && !isRuledOut && mayLead(state, observation.outcome)
      ? observation
      : [],
  );
}

/** In the end a hair counts too, unless it is owed to nothing but the lack of a second panelling. */
export const contendsAtLast: Contends = (state, design) => {
  const best = bestOf(state);
  if (!best || contendsNow(state, design)) return contendsNow(state, design);
  return [best, asSolvedOnce(state, best)].every((rival) => beats(state.problem, design.outcome, rival));
};
