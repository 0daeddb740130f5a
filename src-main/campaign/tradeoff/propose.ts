import { sortBy } from 'es-toolkit';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import type { Fit, Optimum } from '../../../src-shared/campaign/forecast.ts';
import { lockedVariables } from '../../../src-shared/campaign/lock.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import { knowledgeOf } from '../../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { isSolved } from '../../../src-shared/flow.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { FAMILIES } from '../../../src-shared/problem/families.ts';
import { direction, objectiveOf } from '../../../src-shared/problem/objective.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import type { OptimizerPort } from '../../optimizer/contract.ts';

const MOVES = 30;
/** As a share of the objective, about XFOIL's last digit of drag. */
const LEAST_GAIN = 1.5e-3;
/** A level that is predicted to be missed by this much gets one try, in case the prediction is wrong. */
const OUT_OF_REACH = 0.02;

/** A level as the campaign would stand there, and the keys of the designs that it has tried. */
export interface Attempt {
  state: CampaignState;
  tried: string[];
}

export type Proposal = Pick<Optimum, 'design' | 'curvature'>;

/** The optimizer grows wary when its latest designs broke a limit, so those are to be this level's own. */
export function knowledgeAt({ state, tried }: Attempt, previousFit?: Fit): Knowledge {
  const known = knowledgeOf(state, previousFit);
  const { key } = designSpace(state.problem);
  const observations = sortBy(known.observations, [
    ({ design }) => tried.indexOf(key(design)),
    ({ outcome }) => Number(outcome.status === 'feasible'),
  ]);
  return { ...known, observations };
}

/** By what share a forecast beats the level's best as that was first solved, since confirming marks a design down. */
function promiseOf(state: CampaignState, forecast: number): number {
  const { problem, baseline } = state;
  const best = bestOf(state);
  if (!best) return Number.POSITIVE_INFINITY;
  const bar = objectiveOf(
    problem,
    best.design,
    best.evaluation.points.filter(isSolved),
    baseline?.points ?? null,
  );
  return (direction(problem) * (forecast - bar)) / Math.abs(bar);
}

/**
 * The next design to solve for a level, or null where none promises anything. A free form on the prior takes the
 * surrogate's optimum, from its own last try or else its neighbour's. Any other takes what its search would.
 */
export async function propose(
  optimizer: OptimizerPort,
  attempt: Attempt,
  fit: Fit,
  neighbour?: Proposal,
): Promise<Proposal | null> {
  const { state, tried } = attempt;
  const known = knowledgeAt(attempt);
  const within = lockedVariables(state);
  if (!usesPrior(state.method) || !FAMILIES[state.problem.shape.family].freeForm) {
    const binding = Object.keys(within).length > 0 ? within : null;
    const next = (await optimizer.shortlist(known, fit, { advised: null, binding })).candidates.at(0);
    if (!next) return null;
    const { mean, sd } = next.surrogate;
    return promiseOf(state, mean + direction(state.problem) * sd) > 0 ? next : null;
  }
  const { key } = designSpace(state.problem);
  const last = state.observations.find(({ design }) => key(design) === tried.at(-1));
  const ownStart: Design | undefined =
    last?.outcome.objective === null ? bestOf(state)?.design : last?.design;
  const from = last ? ownStart : neighbour?.design;
  const optimum = await optimizer.optimum(known, fit, from, {
    within,
    moves: MOVES,
    curvature: neighbour?.curvature,
  });
  if (!optimum || (optimum.miss > OUT_OF_REACH && tried.length > 0)) return null;
  const isNew = !state.observations.some(
    ({ design, lacks }) => !lacks && key(design) === key(optimum.design),
  );
  return isNew && promiseOf(state, optimum.surrogate.mean) > LEAST_GAIN ? optimum : null;
}
