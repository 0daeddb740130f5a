import { isEqual, omit, pick, sumBy } from 'es-toolkit';
import { evaluationAt, type LoggedEvaluation } from '../../evaluation.ts';
import { evaluatorName, evaluatorOf } from '../../problem/evaluators.ts';
import { pointsLacking } from '../../problem/needs.ts';
import { direction, posedAgainst } from '../../problem/objective.ts';
import { operatingPoints } from '../../problem/operating-points.ts';
import type { Problem } from '../../problem/schema.ts';
import { designSpace } from '../../problem/space.ts';
import { termsOf } from '../../problem/terms.ts';
import { judged } from '../best.ts';
import { allChosen, chosenAt, designCount, isWithdrawn } from '../designs.ts';
import type { Observation } from '../observation.ts';
import { type Restater, restater } from '../restate.ts';
import { briefOf, type CampaignState, type Logged, type PendingDesign, superseding } from '../state.ts';
import { conditionsOf } from '../subject.ts';
import { discardOpenRound } from './open-round.ts';

/** Whether a forecast of one's objective is also one of the other's. */
function hasSameObjective(one: Problem, other: Problem): boolean {
  const [first, second] = [one, other].map((problem) => [
    problem.objective,
    termsOf(problem).map(({ point, ...term }) => {
      const { conditions, neutral } = operatingPoints(problem);
      return [term, conditions(neutral)[point]];
    }),
  ]);
  return isEqual(first, second);
}

function restateBaseline(
  state: CampaignState,
  problem: Problem,
  { settings }: Restater,
): Pick<CampaignState, 'baseline' | 'baselineSettings' | 'formerBaseline'> {
  const held: LoggedEvaluation | null = state.baseline ?? state.formerBaseline;
  const baselineSettings =
    state.baselineSettings || held ? settings(state.baselineSettings ?? {}, held?.results ?? []) : null;
  const { conditions, neutral } = operatingPoints(problem);
  const evaluation = held && evaluationAt(held, conditions({ ...neutral, ...baselineSettings }));
  return evaluation && pointsLacking(problem, evaluation.points).length === 0
    ? { baselineSettings, baseline: evaluation, formerBaseline: null }
    : { baselineSettings, baseline: null, formerBaseline: held };
}

/** A design that is now ruled out, or whose results no longer suffice, stops waiting, so that nothing is solved for it unasked. */
function restateDesigns(
  state: CampaignState,
  problem: Problem,
  restate: Restater,
): Pick<CampaignState, 'observations' | 'pending'> {
  const keepsForecasts = hasSameObjective(state.problem, problem);
  const [observations, pending]: [Observation[], PendingDesign[]] = [[], []];
  const { holds, admits } = designSpace(problem);
  const nothing = { source: evaluatorName(problem), results: [], solverRuns: 0 };
  for (const chosen of allChosen(state)) {
    const known = 'outcome' in chosen ? chosen.evaluation : chosen.known;
    const design = restate.design(chosen.design, known?.results ?? []);
    if (!design) continue;
    const held = known ?? (holds(design) && admits(design) ? null : nothing);
    const evaluation = held && evaluationAt(held, operatingPoints(problem).conditions(design));
    const lacks = evaluation ? pointsLacking(problem, evaluation.points) : [];
    const restated = {
      ...pick(chosen, ['index', 'iteration', 'chosenBy', 'statedLimitsOnly']),
      design,
      filedAs: chosen.filedAs ?? designSpace(state.problem).key(chosen.design),
      forecast: keepsForecasts ? chosen.forecast : null,
    };
    if (evaluation && ('outcome' in chosen || lacks.length > 0)) {
      const outcome = { status: 'incomplete', objective: null, cause: '' } as const;
      observations.push({ ...restated, ...(lacks.length > 0 && { lacks }), evaluation, outcome });
    } else pending.push({ ...restated, known: evaluation });
  }
  return { observations, pending };
}

/** The campaign as another brief sees it, with nothing solved and nothing logged. */
export function underBrief(state: CampaignState, stated: Problem): CampaignState {
  const restate = restater(state.problem, stated);
  const baseline = restateBaseline(state, stated, restate);
  const problem = baseline.baseline ? posedAgainst(stated, baseline.baseline.points) : stated;
  const [was, is] = [state.problem, problem].map((each) => [
    omit(each.shape, ['flap']),
    each.constraints,
    operatingPoints(each).variables,
  ]);
  const lock = state.lock && restate.lock(state.lock);
  const restated = judged({
    ...state,
    ...baseline,
    ...restateDesigns(state, problem, restate),
    problem,
    lock,
    lockIsLimit: !lock || state.lockIsLimit,
    firstWithinLimits: isEqual(was, is) ? state.firstWithinLimits : designCount(state),
    reusable: state.reusable.flatMap(({ design: old, evaluation }) => {
      const design = restate.design(old, evaluation.results);
      return design ? { design, evaluation } : [];
    }),
  });
  const corrections = state.corrections.flatMap(({ subject, before, ...when }) =>
    subject === 'baseline' || chosenAt(restated, subject)
      ? { ...when, subject, before: evaluationAt(before, conditionsOf(restated, subject)) }
      : [],
  );
  return { ...restated, corrections };
}

/** Designs without an objective keep the order that an earlier brief gave them. */
function ranking({ problem, observations, formerRanking }: CampaignState): number[] {
  const valued = observations.flatMap(({ index, outcome: { objective } }) =>
    objective === null ? [] : { index, merit: direction(problem) * objective },
  );
  const first = valued.sort((one, other) => other.merit - one.merit).map(({ index }) => index);
  return [...new Set([...first, ...formerRanking])];
}

/** A changed budget is the whole campaign's, so what is spent comes off it. A withdrawn design has spent none. */
function remainingUnder(state: CampaignState, after: CampaignState): number {
  const [old, { budget }] = [state.problem.budget, after.problem];
  const [before, withdrawn] = [state, after].map(
    ({ observations }) => observations.filter(isWithdrawn).length,
  );
  if (isEqual(old, budget)) return state.remaining + withdrawn - before;
  if (!state.startsChosen) return budget.iterations;
  const { initial } = state.briefs.findLast(({ firstDesign }) => firstDesign === 0)?.problem.budget ?? old;
  const tested = allChosen(state).filter(({ chosenBy }) => chosenBy === 'test').length;
  const spent = initial + tested + sumBy(state.rounds, ({ chosen }) => chosen?.length ?? 0);
  return Math.max(0, budget.initial + budget.iterations - spent + withdrawn);
}

/** The baseline's flaps and angles were the best for the old points, and the gain is false unless they are for the new. */
function needsNewTrim(before: Problem, after: Problem): boolean {
  return (
    evaluatorOf(after).cheap &&
    operatingPoints(after).variables.length > 0 &&
    !isEqual([before.points, before.objective], [after.points, after.objective])
  );
}

export function changeBrief(state: CampaignState, when: Logged, problem: Problem, leaders: number): void {
  discardOpenRound(state);
  state.judging = { leaders };
  state.pause = null;
  // The same brief again only asks for more leaders.
  if (isEqual(problem, briefOf(state))) return;
  const mustTrim = needsNewTrim(state.problem, problem);
  const after = underBrief(state, problem);
  Object.assign(state, after, {
    briefs: [...state.briefs, { ...when, problem, firstDesign: designCount(state) }],
    remaining: remainingUnder(state, after),
    formerRanking: ranking(state),
    superseded: superseding(state),
    failuresCountFrom: designCount(state),
    proposedStarts: state.startsChosen ? state.proposedStarts : null,
  });
  state.finishedEarly &&= state.remaining === 0;
  if (!mustTrim) return;
  const formerBaseline = state.baseline ?? state.formerBaseline;
  Object.assign(state, judged({ ...state, problem, baselineSettings: null, baseline: null, formerBaseline }));
}
