import type { Evaluation } from '../../flow.ts';
import { designSpace } from '../../problem/space.ts';
import { bestOf, bestSoFar, betterOf, outcomeOf } from '../best.ts';
import type { Choice, KnownResult, Subject } from '../events.ts';
import type { CampaignState, PendingDesign } from '../state.ts';
import { expect } from './expect.ts';
import { discardOpenRound } from './open-round.ts';

export function reused(
  { problem, reusable }: CampaignState,
  { design }: Pick<Choice, 'design'>,
): Evaluation | null {
  if (reusable.length === 0) return null;
  const { variables } = designSpace(problem);
  const match = reusable.find((other) => variables.every(({ name }) => other.design[name] === design[name]));
  return match?.evaluation ?? null;
}

function push(state: CampaignState, design: Omit<PendingDesign, 'index'>): number {
  const index = state.observations.length + state.pending.length;
  state.pending.push({ index, ...design });
  return index;
}

export function enqueue(state: CampaignState, choices: Choice[], iteration: number): number[] {
  state.withoutAdvisor = false;
  return choices.map((choice) => push(state, { ...choice, iteration, known: reused(state, choice) }));
}

export function enqueueImported(state: CampaignState, { design, evaluation }: KnownResult): void {
  push(state, {
    design,
    iteration: state.rounds.length,
    chosenBy: 'imported',
    forecast: null,
    known: evaluation,
  });
}

export function observe(state: CampaignState, index: number, evaluation: Evaluation): void {
  const next = state.pending.shift();
  expect(next?.index === index, `design ${index + 1} has a result out of turn`);
  const { known: _known, ...chosen } = next;
  const observation = { ...chosen, evaluation, outcome: outcomeOf(state, chosen, evaluation) };
  state.observations.push(observation);
  state.best = betterOf(state.problem, bestOf(state), observation)?.index ?? null;
  state.solverRuns += evaluation.solverRuns;
  const failedHere = observation.outcome.status === 'failed' && next.chosenBy !== 'imported';
  state.failuresInARow = failedHere ? state.failuresInARow + 1 : 0;
}

/** Returns the evaluation that was replaced. */
export function correct(state: CampaignState, subject: Subject, evaluation: Evaluation): Evaluation {
  const before = subject === 'baseline' ? state.baseline : state.observations[subject]?.evaluation;
  expect(before, 'a correction names no result');
  if (subject === 'baseline') state.baseline = evaluation;
  state.observations = state.observations.map((each) => {
    if (subject !== 'baseline' && each.index !== subject) return each;
    const current = each.index === subject ? evaluation : each.evaluation;
    return { ...each, evaluation: current, outcome: outcomeOf(state, each, current) };
  });
  state.best = bestSoFar(state).at(-1)?.index ?? null;
  discardOpenRound(state);
  return before;
}
