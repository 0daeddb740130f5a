import { omit, sortBy } from 'es-toolkit';
import { bestOf, isConfirmed, judged } from '../campaign/best.ts';
import { designCount } from '../campaign/designs.ts';
import type { Observation } from '../campaign/observation.ts';
import { restater } from '../campaign/restate.ts';
import type { CampaignState } from '../campaign/state.ts';
import { type Evaluation, evaluationAt, withEarlier } from '../evaluation.ts';
import { problemFaults } from '../problem/check.ts';
import type { Design } from '../problem/design.ts';
import { OUTWARDS, readAt } from '../problem/limit-place.ts';
import { pointsLacking } from '../problem/needs.ts';
import { direction } from '../problem/objective.ts';
import { perProblem } from '../problem/per-problem.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { problemAt, type Sweep, type Traded } from './sweep.ts';

/** The best confirmed design with the limit at one level. */
export interface CurvePoint {
  limit: number;
  /** What the design itself has, which may be a little more than was asked. */
  value: number;
  objective: number;
  design: Design;
  evaluation: Evaluation;
  /** Its index, if it is one of the campaign's own designs. */
  index: number | null;
}

const swept = perProblem(() => new WeakMap<Sweep, Map<number, Problem>>());

/** The problem at each level, but for levels that a later brief contradicts. */
function problemsOf({ problem, baseline, tradeoff: { sweep } }: Traded): Map<number, Problem> {
  const posed = (level: number): [number, Problem] => [
    level,
    problemAt(problem, baseline?.points ?? null, sweep, level),
  ];
  const problems =
    swept(problem).get(sweep) ??
    new Map(sweep.levels.map(posed).filter(([, each]) => problemFaults(each).length === 0));
  swept(problem).set(sweep, problems);
  return problems;
}

/** The campaign's designs, and after them those that were solved beside it, in an order that no timing changes. */
function resultsAtHand(state: CampaignState, problem: Problem): Observation[] {
  const { key, conditions } = designSpace(problem);
  const beside = new Map(state.reusable.map((result) => [key(result.design), result]));
  const own = state.observations.map((observation) => {
    const { design, evaluation } = observation;
    const later = beside.get(key(design))?.evaluation;
    beside.delete(key(design));
    const suffices = isConfirmed(evaluation) && pointsLacking(problem, evaluation.points).length === 0;
    if (suffices || later?.source !== evaluation.source) return observation;
    return { ...observation, evaluation: evaluationAt(withEarlier(later, evaluation), conditions(design)) };
  });
  const others = sortBy([...beside.values()], [({ design }) => key(design)]).map(
    ({ design, evaluation }, place): Observation => ({
      index: designCount(state) + place,
      iteration: state.rounds.length,
      design,
      chosenBy: 'trade-off',
      forecast: null,
      evaluation: evaluationAt(evaluation, conditions(design)),
      outcome: { status: 'incomplete', objective: null, cause: '' },
    }),
  );
  return [...own, ...others].map((observation) => {
    const lacks = pointsLacking(problem, observation.evaluation.points);
    return { ...omit(observation, ['lacks']), ...(lacks.length > 0 && { lacks }) };
  });
}

/** A level, and the campaign as it would stand with the limit there and every result at hand as a design of its own. */
export interface Level {
  level: number;
  state: CampaignState;
}

/** From the tightest level to the loosest. The baseline's results stand, as a level is a plain number. */
export function levelsOf(state: Traded, isWanted: (result: Observation) => boolean = () => true): Level[] {
  const problems = sortBy([...problemsOf(state)], [([level]) => OUTWARDS[state.tradeoff.sweep.side] * level]);
  if (problems.length === 0) return [];
  const observations = resultsAtHand(state, problems[0][1]).filter(isWanted);
  return problems.map(([level, problem]) => {
    const lock = state.lock && restater(state.problem, problem).lock(state.lock);
    const firstWithinLimits = Number.POSITIVE_INFINITY;
    return { level, state: judged({ ...state, problem, observations, lock, firstWithinLimits }) };
  });
}

/** The levels' best designs that none dominates, in the order of the limit. Each stands at the tightest level that it meets. */
export function curveOf(
  state: Traded,
  levels = levelsOf(state, ({ evaluation }) => isConfirmed(evaluation)),
): CurvePoint[] {
  const { sweep } = state.tradeoff;
  const [looser, better] = [OUTWARDS[sweep.side], direction(state.problem)];
  const bests = levels.flatMap(({ level, state: there }): CurvePoint[] => {
    const best = bestOf(there);
    if (!best || best.outcome.objective === null) return [];
    const { design, evaluation, index } = best;
    const value = readAt(there.problem, sweep, sweep.side, best);
    const own = index < designCount(state) ? index : null;
    return [{ limit: level, value, objective: best.outcome.objective, design, evaluation, index: own }];
  });
  const isDominated = (point: CurvePoint, place: number): boolean =>
    bests.some((other, otherPlace) => {
      const lead = better * (other.objective - point.objective);
      return otherPlace < place ? lead >= 0 : lead > 0 && looser * (other.value - point.value) <= 0;
    });
  return sortBy(
    bests.filter((point, place) => !isDominated(point, place)),
    ['limit'],
  );
}
