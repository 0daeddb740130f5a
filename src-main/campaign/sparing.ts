import { omit } from 'es-toolkit';
import { heldResults } from '../../src-shared/campaign/held.ts';
import { type LoggedEvaluation, lookUp } from '../../src-shared/evaluation.ts';
import { type FlowCase, isSolved, type PointResult } from '../../src-shared/flow.ts';
import { sourceOf } from '../../src-shared/problem/evaluators.ts';
import type { Evaluator, Solution } from '../evaluation/contract.ts';
import { leaderIn } from '../evaluation/xfoil/cases.ts';
import type { CampaignLog } from './log.ts';

/** For each case, the result that stands, or null where it has to be asked. */
type Standing = (PointResult | null)[];

function standingIn({ results }: LoggedEvaluation, cases: FlowCase[]): Standing {
  const found = lookUp(
    results,
    cases.map(({ flow }) => ({ flap: null, ...flow })),
  );
  return found.map((point, place) =>
    point && isSolved(point) && (cases[place].wanted ?? []).every((output) => point[output] !== undefined)
      ? point
      : null,
  );
}

/**
 * The cases to ask, by their places. One that takes another's angle is given that angle where the
 * solver is dear, and otherwise brings the other along, which the solver's cache then answers.
 */
function openCases(cases: FlowCase[], standing: Standing, isRepeatable: boolean): Map<number, FlowCase> {
  const open = new Map<number, FlowCase>();
  for (const [place, flowCase] of cases.entries()) {
    if (standing[place]) continue;
    open.set(place, flowCase);
    const lead = leaderIn(cases, flowCase);
    const leader = standing[lead];
    if (!leader || !isSolved(leader)) continue;
    if (isRepeatable || leader.samples) open.set(lead, cases[lead]);
    else open.set(place, { ...flowCase, flow: { ...omit(flowCase.flow, ['alphaOf']), value: leader.alpha } });
  }
  return open;
}

async function askOnlyOpen(
  cases: FlowCase[],
  standing: Standing,
  before: Solution,
  ask: (cases: FlowCase[], places: number[]) => Promise<Solution>,
): Promise<Solution> {
  const open = openCases(cases, standing, sourceOf(before.evaluation).repeatable);
  const places = [...open.keys()];
  const answer = open.size > 0 ? await ask([...open.values()], places) : before;
  const answerAt = (place: number): number => (standing[place] ? -1 : places.indexOf(place));
  return {
    evaluation: {
      ...answer.evaluation,
      points: standing.map((point, place) => point ?? answer.evaluation.points[answerAt(place)]),
    },
    pressures: standing.map(
      (_, place) => answer.pressures[answerAt(place)] ?? before.pressures[place] ?? null,
    ),
  };
}

/** The evaluator, asked only for the points that the campaign does not hold from another brief. */
export function sparing(evaluator: Evaluator, log: Pick<CampaignLog, 'state'>): Evaluator {
  return {
    solve(job, signal) {
      const held = heldResults(log.state, job.design);
      if (!held) return evaluator.solve(job, signal);
      const { source, solver } = held;
      const nothing = { evaluation: { source, solver, points: [], solverRuns: 0 }, pressures: [] };
      return askOnlyOpen(job.cases, standingIn(held, job.cases), nothing, (cases) =>
        evaluator.solve({ design: job.design, cases }, signal),
      );
    },
    confirm(job, first, signal) {
      const { evaluation, pressures } = first;
      if (heldResults(log.state, job.design)?.source !== evaluation.source)
        return evaluator.confirm(job, first, signal);
      const standing = evaluation.points.map((point) => (point.status === 'converged' ? null : point));
      return askOnlyOpen(job.cases, standing, first, (cases, places) => {
        const own = places.map((place) => pressures[place]);
        const part = {
          evaluation: { ...evaluation, points: places.map((place) => evaluation.points[place]) },
          pressures: own.every(Boolean) ? own : [],
        };
        return evaluator.confirm({ design: job.design, cases }, part, signal);
      });
    },
  };
}
