import { once, sortBy } from 'es-toolkit';
import { isTrusted, type Performance } from '../flow.ts';
import { evaluatorName } from '../problem/evaluators.ts';
import { direction, objectiveOf } from '../problem/objective.ts';
import { aerodynamicMargins } from '../problem/point-bounds.ts';
import { designSpace } from '../problem/space.ts';
import { bestFirst, isWithinLimits } from './best.ts';
import { allTried, isWithdrawn } from './designs.ts';
import { lockMisses } from './lock.ts';
import type { Observation } from './observation.ts';
import type { CampaignState } from './state.ts';

/** The most designs that a cheap solver completes unasked after one change of the brief. */
export const MOST_LEADERS = 24;
/** With this many whole results, the surrogate knows about as much as after the starts. */
const ENOUGH_TO_LEARN = 5;
/** Leaders are completed so many at a time, as the first may settle the matter. */
const AT_ONCE = 2;

const UNKNOWN: Performance = { alpha: Number.NaN, cl: Number.NaN, cd: Number.NaN, cm: Number.NaN };

/** What a design's results so far say of it. `merit` is NaN where the objective reads what they lack. */
function prospectOf(state: CampaignState, observation: Observation): { merit: number; isRuledOut: boolean } {
  const { problem } = state;
  const { design, evaluation } = observation;
  const points = evaluation.points.map((point) => (isTrusted(point) ? point : UNKNOWN));
  const baseline = state.baseline?.points ?? null;
  return {
    merit: direction(problem) * objectiveOf(problem, design, points, baseline),
    isRuledOut:
      aerodynamicMargins(problem, points, baseline).some(({ slack }) => slack < 0) ||
      lockMisses(state, design).length > 0 ||
      !isWithinLimits(state, observation),
  };
}

/** The designs that meet the brief, and those that a missing result may yet show to. */
export function mayMeetBrief(state: CampaignState): Observation[] {
  return state.observations.filter(
    (each) =>
      ['feasible', 'incomplete', 'unchecked'].includes(each.outcome.status) &&
      !isWithdrawn(each) &&
      !prospectOf(state, each).isRuledOut,
  );
}

/** The designs that lack what the brief reads, the likeliest to be the best first. */
export function leadersOf(
  state: CampaignState,
): { observation: Observation; merit: number; isRuledOut: boolean }[] {
  const places = new Map(state.formerRanking.map((index, place) => [index, place]));
  const { key } = designSpace(state.problem);
  const tried = once(() => new Set(allTried(state).map(({ design }) => key(design))));
  const prospects = state.observations
    .filter(
      ({ lacks, outcome }) => lacks && (outcome.status === 'incomplete' || outcome.status === 'unchecked'),
    )
    .filter((observation) => !isWithdrawn(observation) && !observation.cannotBeCompleted)
    // One that was chosen again is completed under its new number.
    .filter(({ design }) => !tried().has(key(design)))
    // Results from elsewhere are not mixed with the evaluator's own.
    .filter(({ evaluation }) => evaluation.source === evaluatorName(state.problem))
    .map((observation) => ({ observation, ...prospectOf(state, observation) }));
  return sortBy(prospects, [
    ({ isRuledOut }) => Number(isRuledOut),
    ({ merit }) => (Number.isNaN(merit) ? Number.POSITIVE_INFINITY : -merit),
    ({ observation }) => places.get(observation.index) ?? places.size,
  ]);
}

/** Those worth completing next: any that may yet be the best, and enough for the surrogate to learn from. */
export function nextLeaders(state: CampaignState): Observation[] {
  const { problem, observations, judging } = state;
  if (!judging?.leaders) return [];
  const leaders = leadersOf(state);
  const toBeat = bestFirst(problem, observations).at(0)?.outcome.objective ?? null;
  const contenders = leaders.filter(
    ({ merit, isRuledOut }) => !isRuledOut && (toBeat === null || merit > direction(problem) * toBeat),
  );
  const whole = observations.filter(({ lacks, outcome }) => !lacks && outcome.objective !== null).length;
  const wanted =
    whole < ENOUGH_TO_LEARN ? leaders.slice(0, ENOUGH_TO_LEARN - whole) : contenders.slice(0, AT_ONCE);
  return wanted.slice(0, judging.leaders).map(({ observation }) => observation);
}
