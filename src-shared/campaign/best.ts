import { isEqual, omit } from 'es-toolkit';
import type { Reply } from '../evaluation.ts';
import { isSolved } from '../flow.ts';
import { formatList } from '../format.ts';
import { OUTPUTS } from '../measures/point.ts';
import { assess, atPoint } from '../problem/assess.ts';
import { statedLimitsBroken } from '../problem/geometric-limits.ts';
import { constraintsOf, labelAt } from '../problem/limits.ts';
import { lacksOnlyStall, outputsRead } from '../problem/needs.ts';
import { direction, needsBaseline } from '../problem/objective.ts';
import { pointName } from '../problem/operating-points.ts';
import type { Region } from '../problem/region.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { isFromOutside, observationAt } from './designs.ts';
import { limitingLock, lockMisses, problemInForce } from './lock.ts';
import type { Observation, Outcome } from './observation.ts';
import { type CampaignState, superseding } from './state.ts';

type Judged = Pick<Observation, 'index' | 'design' | 'chosenBy' | 'statedLimitsOnly' | 'lacks'>;

/** False for a design that was held to today's bounds and geometric limits before it was solved. */
export function mayBreakShapeLimits(state: CampaignState, { index, chosenBy }: Judged): boolean {
  return isFromOutside({ chosenBy }) || index < state.firstWithinLimits || limitingLock(state) !== null;
}

/** Within the bounds and the geometric limits, the locked features among them. */
export function isWithinLimits(state: CampaignState, chosen: Judged): boolean {
  if (!mayBreakShapeLimits(state, chosen)) return true;
  const { design, statedLimitsOnly } = chosen;
  const problem = problemInForce(state);
  const space = designSpace(problem);
  const fits = statedLimitsOnly
    ? statedLimitsBroken(
        constraintsOf(problem),
        { section: space.section(design), surfaces: space.surfaces(design) },
        0,
      ).length === 0
    : space.admits(design);
  return fits && space.holds(design);
}

function whatIsLacking({ problem }: CampaignState, lacks: number[], { points }: Reply): string {
  const missing = lacks.map((point) => {
    const result = points[point];
    if (!isSolved(result)) return pointName(problem, point);
    const outputs = outputsRead(problem, point).filter((output) => result[output] === undefined);
    return formatList(outputs.map((output) => labelAt(problem, point, OUTPUTS[output])));
  });
  return `It was chosen under an earlier brief, and has no result for ${formatList(missing)}.`;
}

/** A design that failed at a point that still counts has failed, whatever else it lacks. */
function unjudgeable(state: CampaignState, lacks: number[], evaluation: Reply): Outcome | null {
  const { problem, baseline, briefs } = state;
  const awaitsBaseline = briefs.length > 1 && !baseline && needsBaseline(problem);
  if (lacks.length === 0 && !awaitsBaseline) return null;
  for (const [point, result] of evaluation.points.entries()) {
    if (isSolved(result) || result.status === 'unsolved') continue;
    return { status: 'failed', objective: null, cause: atPoint(problem, point) + result.cause };
  }
  const cause =
    lacks.length > 0
      ? whatIsLacking(state, lacks, evaluation)
      : 'It is judged against the baseline, which has no result under this brief yet.';
  return { status: 'incomplete', objective: null, cause };
}

export function outcomeOf(state: CampaignState, chosen: Judged, evaluation: Reply): Outcome {
  const withStall = !lacksOnlyStall(state.problem, evaluation);
  const outcome =
    unjudgeable(state, (withStall && chosen.lacks) || [], evaluation) ??
    assess(state.problem, chosen.design, evaluation.points, state.baseline?.points ?? null, withStall);
  if (outcome.objective === null) return outcome;
  const misses = lockMisses(state, chosen.design);
  if (!withStall) {
    const ofShape = isWithinLimits(state, chosen)
      ? []
      : designSpace(state.problem).geometricMargins(chosen.design);
    return {
      ...outcome,
      margins: [...outcome.margins, ...misses, ...ofShape.filter(({ slack }) => slack < 0)],
    };
  }
  if (misses.length > 0)
    return { ...outcome, status: 'infeasible', margins: [...outcome.margins, ...misses] };
  return outcome.status === 'feasible' && !isWithinLimits(state, chosen)
    ? { ...outcome, status: 'infeasible' }
    : outcome;
}

/** With every outcome, and the best, worked out anew. */
export function judged(state: CampaignState): CampaignState {
  const observations = state.observations.map((each) => ({
    ...each,
    outcome: outcomeOf(state, each, each.evaluation),
  }));
  return { ...state, observations, best: bestSoFar({ ...state, observations }).at(-1)?.index ?? null };
}

/** The campaign as it stands under another lock. */
export function underLock(state: CampaignState, lock: Region | null): CampaignState {
  if (isEqual(lock, state.lock)) return state;
  const relocked = { ...state, lock, lockIsLimit: true };
  if (!lock && !limitingLock(state)) return relocked;
  return judged({ ...relocked, superseded: superseding(state) });
}

export function beats(problem: Problem, outcome: Outcome, best: Observation | null): boolean {
  if (outcome.status !== 'feasible') return false;
  const incumbent = best?.outcome.objective ?? null;
  return incumbent === null || direction(problem) * (outcome.objective - incumbent) > 0;
}

/** The best as one panelling alone would have it. Its own objective is the worst of several. */
export function asSolvedOnce(state: CampaignState, best: Observation): Observation {
  const points = best.evaluation.points.map((point) =>
    isSolved(point) ? omit(point, ['panellings']) : point,
  );
  return { ...best, outcome: outcomeOf(state, best, { ...best.evaluation, points }) };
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
