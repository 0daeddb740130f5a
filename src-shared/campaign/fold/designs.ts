import { isMatch } from 'es-toolkit/compat';
import {
  type Evaluation,
  evaluationAt,
  type LoggedEvaluation,
  lookUp,
  withEarlier,
} from '../../evaluation.ts';
import { isSolved } from '../../flow.ts';
import type { Design } from '../../problem/design.ts';
import { evaluatorOf, sourceOf } from '../../problem/evaluators.ts';
import { lacksOnlyStall, pointsLacking } from '../../problem/needs.ts';
import { needsBaseline, posedAgainst } from '../../problem/objective.ts';
import { operatingPoints } from '../../problem/operating-points.ts';
import { designSpace } from '../../problem/space.ts';
import { bestOf, bestSoFar, betterOf, judged, outcomeOf } from '../best.ts';
import { designCount, observationAt, placeAmong } from '../designs.ts';
import type { Choice, KnownResult, Subject } from '../events.ts';
import type { Observation } from '../observation.ts';
import type { CampaignState, Logged, PendingDesign } from '../state.ts';
import { conditionsOf, evaluationOf } from '../subject.ts';
import { expect } from './expect.ts';
import { discardOpenRound } from './open-round.ts';

function atItsPoints({ problem }: CampaignState, design: Design, logged: LoggedEvaluation): Evaluation {
  return evaluationAt(logged, operatingPoints(problem).conditions(design));
}

/** Quicker than comparing keys, as a fold asks this of every result that is kept. */
export function isOfDesign({ problem }: CampaignState, design: Design): (result: KnownResult) => boolean {
  const { variables } = designSpace(problem);
  return (result) => variables.every(({ name }) => result.design[name] === design[name]);
}

export function reused(state: CampaignState, { design }: Pick<Choice, 'design'>): Evaluation | null {
  const { problem, reusable } = state;
  if (reusable.length === 0) return null;
  const match = reusable.find(isOfDesign(state, design));
  const known = match && atItsPoints(state, design, match.evaluation);
  // The parent may have solved it under another brief.
  return known && pointsLacking(problem, known.points).length === 0 ? known : null;
}

function push(state: CampaignState, design: Omit<PendingDesign, 'index'>): number {
  const index = designCount(state);
  state.pending.push({ index, ...design });
  return index;
}

export function enqueue(state: CampaignState, choices: Choice[], iteration: number): number[] {
  state.withoutAdvisor = false;
  return choices.map((choice) => push(state, { ...choice, iteration, known: reused(state, choice) }));
}

export function enqueueImported(
  state: CampaignState,
  { design, evaluation }: KnownResult,
  { statedLimitsOnly, from }: { statedLimitsOnly?: true; from?: 'trade-off' },
): void {
  push(state, {
    design,
    iteration: state.rounds.length,
    chosenBy: from ?? 'imported',
    ...(statedLimitsOnly && { statedLimitsOnly }),
    forecast: null,
    known: atItsPoints(state, design, evaluation),
  });
}

export function setBaseline(state: CampaignState, logged: LoggedEvaluation): void {
  const held = withEarlier(logged, state.baseline ?? state.formerBaseline);
  state.baseline = evaluationAt(held, conditionsOf(state, 'baseline'));
  state.formerBaseline = null;
  state.problem = posedAgainst(state.problem, state.baseline.points);
  Object.assign(state, judged(state));
}

function takePending({ pending }: CampaignState, index: number): PendingDesign {
  const place = placeAmong(pending, index);
  expect(pending[place]?.index === index, `design ${index + 1} is not waiting for a result`);
  return pending.splice(place, 1)[0];
}

export function receive(state: CampaignState, index: number, logged: LoggedEvaluation): void {
  const waiting = takePending(state, index);
  const known = atItsPoints(state, waiting.design, logged);
  state.pending.splice(placeAmong(state.pending, index), 0, { ...waiting, known });
}

function count(
  state: CampaignState,
  { known: _known, ...chosen }: PendingDesign,
  evaluation: Evaluation,
): void {
  const { problem } = state;
  const lack = lacksOnlyStall(problem, evaluation) && { lacks: pointsLacking(problem, evaluation.points) };
  const observation = {
    ...chosen,
    ...lack,
    evaluation,
    outcome: outcomeOf(state, { ...chosen, ...lack }, evaluation),
  };
  const place = placeAmong(state.observations, chosen.index);
  state.observations.splice(place, 0, observation);
  const best =
    place === state.observations.length - 1
      ? betterOf(state.problem, bestOf(state), observation)
      : bestSoFar(state).at(-1);
  state.best = best?.index ?? null;
  state.solverRuns += evaluation.solverRuns;
}

export function observe(state: CampaignState, index: number, logged: LoggedEvaluation): void {
  const waiting = takePending(state, index);
  count(state, waiting, atItsPoints(state, waiting.design, logged));
}

/** Counts each result that is at hand and that no solver has to confirm, whatever still waits before it. */
export function observeKnown(state: CampaignState): void {
  if (needsBaseline(state.problem) && !state.baseline) return;
  const isFinal = (known: Evaluation): boolean =>
    evaluatorOf(state.problem).byHand ||
    (!sourceOf(known).repeatable && known.points.every(({ status }) => status !== 'converged'));
  const waiting = state.pending;
  state.pending = [];
  for (const design of waiting) {
    if (design.known && isFinal(design.known)) count(state, design, design.known);
    else state.pending.push(design);
  }
}

function replaceResults(
  state: CampaignState,
  { lacks: _lacks, ...old }: Observation,
  logged: LoggedEvaluation,
): void {
  const evaluation = atItsPoints(state, old.design, withEarlier(logged, old.evaluation));
  const lacks = lacksOnlyStall(state.problem, evaluation)
    ? pointsLacking(state.problem, evaluation.points)
    : evaluation.points.flatMap(({ status }, point) => (status === 'unsolved' ? point : []));
  const chosen = { ...old, ...(lacks.length > 0 && { lacks }) };
  const outcome = outcomeOf(state, chosen, evaluation);
  state.observations[placeAmong(state.observations, old.index)] = { ...chosen, evaluation, outcome };
  state.best = bestSoFar(state).at(-1)?.index ?? null;
  state.solverRuns += Math.max(0, evaluation.solverRuns - old.evaluation.solverRuns);
}

export function addResults(state: CampaignState, index: number, logged: LoggedEvaluation): void {
  const old = observationAt(state, index);
  expect(old, `results are added to design ${index + 1}, which has none`);
  if (old.lacks && state.judging) state.judging = { leaders: Math.max(0, state.judging.leaders - 1) };
  // A sweep to the stall that fails takes nothing from what was solved without it.
  const solved = old.lacks ? old.evaluation.results.filter(({ value }) => isSolved(value)) : [];
  const results = logged.results.filter(
    ({ condition, value }) => isSolved(value) || lookUp(solved, [condition])[0] === null,
  );
  const hasFailed = results.length < logged.results.length;
  replaceResults(state, { ...old, ...(hasFailed && { cannotBeCompleted: true }) }, { ...logged, results });
}

/** To give what a new brief reads is no correction. */
function onlyFillsIn(state: CampaignState, subject: Subject, before: Evaluation): boolean {
  const now = evaluationOf(state, subject)?.points ?? [];
  return (
    pointsLacking(state.problem, before.points).length > 0 &&
    before.points.every((point, place) => point.status === 'unsolved' || isMatch(now[place], point))
  );
}

/** A result that is not `manual` is the solver's confirmation, and no correction of the expert's. */
export function correct(
  state: CampaignState,
  when: Logged,
  subject: Subject,
  logged: LoggedEvaluation,
): void {
  const before = evaluationOf(state, subject);
  expect(before, 'a correction names no result');
  if (subject === 'baseline') {
    setBaseline(state, logged);
    state.solverRuns += Math.max(0, logged.solverRuns - before.solverRuns);
  } else {
    const counted = observationAt(state, subject);
    if (counted) replaceResults(state, counted, logged);
    else receive(state, subject, logged);
  }
  discardOpenRound(state);
  if (sourceOf(logged).byHand && !onlyFillsIn(state, subject, before))
    state.corrections.push({ ...when, subject, before });
}
