import type { Reply } from '../evaluation.ts';
import { assess } from '../problem/assess.ts';
import { meetsStatedLimits } from '../problem/geometric-limits.ts';
import { constraintsOf } from '../problem/limits.ts';
import { direction } from '../problem/objective.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { observationAt } from './designs.ts';
import type { Observation, Outcome } from './observation.ts';
import type { CampaignState } from './state.ts';

export function outcomeOf(
  state: CampaignState,
  { design, chosenBy, statedLimitsOnly }: Pick<Observation, 'design' | 'chosenBy' | 'statedLimitsOnly'>,
  evaluation: Reply,
): Outcome {
  const outcome = assess(state.problem, design, evaluation.points, state.baseline?.points ?? null);
  // Every other design met the bounds and the geometric limits before it was solved.
  if (chosenBy !== 'imported' || outcome.status !== 'feasible') return outcome;
  const space = designSpace(state.problem);
  const fits = statedLimitsOnly
    ? meetsStatedLimits(
        constraintsOf(state.problem),
        { section: space.section(design), surfaces: space.surfaces(design) },
        0,
      )
    : space.admits(design);
  return space.holds(design) && fits ? outcome : { ...outcome, status: 'infeasible' };
}

export function beats(problem: Problem, outcome: Outcome, best: Observation | null): boolean {
  if (outcome.status !== 'feasible') return false;
  const incumbent = best?.outcome.objective ?? null;
  return incumbent === null || direction(problem) * (outcome.objective - incumbent) > 0;
}

export function isConfirmed(evaluation: Reply): boolean {
  return evaluation.points.every(({ status }) => status === 'confirmed');
}

/** Only a feasible design whose every point is confirmed can be the best. */
export function betterOf(problem: Problem, best: Observation | null, next: Observation): Observation | null {
  return isConfirmed(next.evaluation) && beats(problem, next.outcome, best) ? next : best;
}

/** The best observation as of each observation. */
export function bestSoFar({
  problem,
  observations,
}: Pick<CampaignState, 'problem' | 'observations'>): (Observation | null)[] {
  let best: Observation | null = null;
  return observations.map((observation) => {
    best = betterOf(problem, best, observation);
    return best;
  });
}

export function bestOf({
  best,
  observations,
}: Pick<CampaignState, 'best' | 'observations'>): Observation | null {
  return best === null ? null : observationAt({ observations }, best);
}

/** The feasible observations, best first, whether or not they are confirmed. */
export function bestFirst(problem: Problem, observations: Observation[]): Observation[] {
  const merit = ({ outcome }: Observation): number => direction(problem) * (outcome.objective ?? 0);
  return observations
    .filter(({ outcome }) => outcome.status === 'feasible')
    .sort((one, other) => merit(other) - merit(one));
}

/** Like the best's, it counts only when every point is confirmed. */
export function baselineObjective({ problem, baseline }: CampaignState): number | null {
  return baseline && isConfirmed(baseline)
    ? assess(problem, null, baseline.points, baseline.points).objective
    : null;
}
