import { isEqual, upperFirst } from 'es-toolkit';
import { z } from 'zod';
import { observationAt, pendingAt } from '../../src-shared/campaign/designs.ts';
import type { KnownResult, Subject } from '../../src-shared/campaign/events.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import { nextStep, startsNeeded } from '../../src-shared/campaign/progress.ts';
import { openRound, wasEdited } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { evaluationOf, subjectPhrase } from '../../src-shared/campaign/subject.ts';
import { exactDesign } from '../../src-shared/campaign/typed-design.ts';
import { UserError } from '../../src-shared/errors.ts';
import { type Evaluation, isSolved, type PointResult, pointResultSchema } from '../../src-shared/flow.ts';
import { designSchema } from '../../src-shared/problem/design.ts';
import { MAX_DESIGNS, type Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { requireRoomFor } from './amend.ts';
import type { CampaignLog } from './log.ts';

const measurementSchema = z.object({ design: designSchema, points: z.array(pointResultSchema) });
export const measurementsSchema = z.array(measurementSchema).max(MAX_DESIGNS);
export type Measurement = z.infer<typeof measurementSchema>;

function measured(problem: Problem, points: PointResult[]): Evaluation {
  if (points.length !== problem.points.length) {
    throw new UserError(
      `A result needs all ${problem.points.length} operating points, not ${points.length}.`,
    );
  }
  return { source: 'manual', points, solverRuns: 0 };
}

/** Takes a measured result for a design that waits for one, or corrects one that was entered before. */
export function enterResult(log: CampaignLog, subject: Subject, points: PointResult[]): void {
  const { state } = log;
  const evaluation = measured(
    state.problem,
    points.map((point) => (isSolved(point) ? { ...point, status: 'confirmed' } : point)),
  );
  const isBaseline = subject === 'baseline';
  if (isBaseline && state.problem.objective === 'min-drag' && !points.every(isSolved)) {
    throw new UserError(
      "Drag is measured against the baseline's, so the baseline needs a result at every point.",
    );
  }
  const before = isBaseline ? state.baseline : evaluationOf(state, subject);
  if (before?.source === 'manual') {
    protectAnswer(state);
    log.append({ type: 'result-corrected', subject, evaluation });
  } else if (before) {
    throw new UserError('Only a result that was entered or imported can be corrected.');
  } else if (isBaseline && nextStep(state) === 'enter-baseline') {
    log.append({ type: 'baseline-evaluated', evaluation });
  } else if (!isBaseline && awaitsEntry(state, subject)) {
    log.append({ type: 'result-received', index: subject, evaluation });
  } else {
    throw new UserError(`${upperFirst(subjectPhrase(subject))} is not waiting for a result.`);
  }
}

/** A change to the results begins the iteration again, which would drop an edit that has not taken effect. */
function protectAnswer(state: CampaignState): void {
  const round = openRound(state);
  if (!round || !wasEdited(round)) return;
  throw new UserError(
    'Your last edit has not taken effect yet, and changing the results now would drop it. Resume the campaign first.',
    'conflict',
  );
}

function awaitsEntry({ problem, pending }: CampaignState, subject: number): boolean {
  return problem.evaluator === 'manual' && pendingAt({ pending }, subject) !== null;
}

export function knownResults(problem: Problem, measurements: Measurement[]): KnownResult[] {
  const space = designSpace(problem);
  return measurements.map(({ design, points }) => ({
    design: exactDesign(space, design),
    evaluation: measured(problem, points),
  }));
}

const BY_NUMBER =
  'in the app, or on the command line in a table with its number in a column "design" and no variables';
/** As a share of each variable's range. */
const ROUNDING = 0.01;

/** A waiting design typed to a few digits must not become a second design beside it. */
function refuseRounded(state: CampaignState, { design }: KnownResult): void {
  if (state.problem.evaluator !== 'manual') return;
  const { variables } = designSpace(state.problem);
  const meant = state.pending.find(
    (waiting) =>
      waiting.chosenBy !== 'imported' &&
      variables.every(
        ({ name, min, max, step }) =>
          Math.abs(waiting.design[name] - design[name]) <= (step ? 0 : ROUNDING * (max - min)),
      ),
  );
  if (!meant) return;
  throw new UserError(
    `A row is nearly, but not exactly, ${subjectPhrase(meant.index)}, which waits for a result. Enter that ${BY_NUMBER}.`,
  );
}

function refuseConflict(held: Observation | undefined, { evaluation }: KnownResult): void {
  if (held?.evaluation.source !== 'manual' || isEqual(held.evaluation.points, evaluation.points)) return;
  throw new UserError(
    `A row gives ${subjectPhrase(held.index)} another result than it has. Correct that ${BY_NUMBER}.`,
  );
}

/**
 * Adds earlier results. One for a design that is waiting is taken as its result, and one for a design
 * that already has a result is left out. Returns how many were taken.
 */
export function importResults(log: CampaignLog, results: KnownResult[]): number {
  const { problem, observations, pending } = log.state;
  const space = designSpace(problem);
  const held = new Map([...observations, ...pending].map(({ design, index }) => [space.key(design), index]));
  const fresh = new Map<string, KnownResult>();
  const awaited = new Map<number, Evaluation>();
  for (const result of results) {
    const key = space.key(result.design);
    const index = held.get(key);
    if (index === undefined) {
      refuseRounded(log.state, result);
      fresh.set(key, result);
    } else if (awaitsEntry(log.state, index)) awaited.set(index, result.evaluation);
    else refuseConflict(observationAt(log.state, index) ?? undefined, result);
  }
  requireRoomFor(log, Math.max(0, fresh.size - startsNeeded(log.state)));
  if (fresh.size > 0) protectAnswer(log.state);
  for (const [index, evaluation] of awaited) log.append({ type: 'result-received', index, evaluation });
  if (fresh.size > 0) log.append({ type: 'results-imported', results: [...fresh.values()] });
  return awaited.size + fresh.size;
}
