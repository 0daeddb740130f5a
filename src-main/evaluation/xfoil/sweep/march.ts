import { range } from 'd3-array';
import { partition, sortBy } from 'es-toolkit';
import { type FlowCase, isSolved } from '../../../../src-shared/flow.ts';
import type { Runner } from '../ladder.ts';
import { freestreamOf } from '../recipe.ts';
import type { Answer } from '../run.ts';
import { runWarm } from '../scaled-reynolds.ts';
import { interpreted } from '../validity.ts';
import { type Side, towards } from './lift-curve.ts';
import { anglesNeeded, COARSE_STEP, FURTHEST_STALL, type Goals, type Progress } from './plan.ts';

/** Sweeps march outwards from here, so that their cold start is an easy one. */
export const EASY_ALPHA = 2;
/** The others are for a section that does not solve there. */
const STARTS = [EASY_ALPHA, 4, 0, 7, -3];
/** A round whose angles all lie above this takes them in one rising march. */
const LOWEST_COLD_START = -2;
const LONGEST_STRIDE = 3;
/** A step takes about 6. One that takes more is creeping, and the next angle takes up where it left off. */
const ITERATIONS = 30;
const MAX_FAILURES = { inARow: 2, inAll: 10 };
const MAX_ROUNDS = 8;

export interface Sweep extends Progress {
  tried: ReadonlyMap<number, Trial>;
}

interface Trial extends Answer {
  /** The angles that its process had solved, ending with its own. The same path converges again. */
  path: number[];
}

/** An angle keeps its first solution. */
function extended(sweep: Sweep, trials: Trial[]): Sweep {
  const tried = new Map(sweep.tried);
  for (const trial of trials) {
    const alpha = trial.path[trial.path.length - 1];
    if (!sweep.curve.some((row) => row.alpha === alpha)) tried.set(alpha, trial);
  }
  const solved = [...tried.values()].map(({ point }) => point).filter(isSolved);
  return { curve: sortBy(solved, ['alpha']), tried };
}

function failures(trials: Answer[]): number {
  return trials.filter(({ point }) => !isSolved(point)).length;
}

/** The angles, with enough between them that each is a short stride from the last. */
function inStrides(angles: number[], side: Side): number[] {
  return angles.flatMap((angle, place) => {
    const strides = Math.ceil((side * (angle - (angles[place - 1] ?? angle))) / LONGEST_STRIDE);
    return [...range(strides - 1, 0, -1).map((count) => angle - side * count * LONGEST_STRIDE), angle];
  });
}

/** The way by which the last solved angle before this one was reached. */
function leadIn({ curve, tried }: Sweep, angle: number, side: Side): number[] {
  const foothold = towards(curve, side).findLast(({ alpha }) => side * (angle - alpha) > 0);
  return (foothold && tried.get(foothold.alpha)?.path) ?? [];
}

/**
 * Solves as much of a polar as the goals need. A coarse march finds the lie of the curve, and each
 * later round solves the angles that the last showed to be missing.
 */
export async function sweep(
  run: Runner,
  { section, flow }: FlowCase,
  panels: number,
  goals: Goals,
): Promise<Sweep> {
  const march = async (known: Sweep, side: Side, angles: number[], lead: number[] = []): Promise<Trial[]> => {
    const path = [...lead, ...angles];
    const trialsOf = (answers: Answer[]): Trial[] =>
      answers.map((answer, place) => ({ ...interpreted(answer, flow), path: path.slice(0, place + 1) }));
    const enough = (answers: Answer[]): boolean => {
      if (answers.length <= lead.length) return false;
      const trials = trialsOf(answers);
      const latest = trials.slice(-MAX_FAILURES.inARow);
      if (failures(latest) === latest.length) return true;
      const reached = path[answers.length - 1];
      return !anglesNeeded(extended(known, trials), goals).some((angle) => side * (angle - reached) > 0);
    };
    const steps = path.map((value) => ({ given: 'alpha' as const, value, warm: true, pressure: true }));
    const stream = freestreamOf(flow);
    return trialsOf(await runWarm(run, { section, stream, panels, steps, iterations: ITERATIONS, enough }));
  };
  /** From cold if that converges, as it mostly does, and else along a way that is known to. */
  const leg = async (known: Sweep, side: Side, angles: number[]): Promise<Trial[]> => {
    if (angles.length === 0) return [];
    const path = inStrides(angles, side);
    const cold = await march(known, side, path);
    if (failures(cold) < cold.length) return cold;
    const lead = leadIn(known, angles[0], side);
    return lead.length > 0 ? march(known, side, path, lead) : cold;
  };

  let known: Sweep = { curve: [], tried: new Map() };
  for (const start of STARTS) {
    known = extended(known, await march(known, 1, range(start, FURTHEST_STALL + 1, COARSE_STEP)));
    if (known.curve.length > 0) break;
  }
  for (let round = 0; round < MAX_ROUNDS && known.curve.length > 0; round++) {
    const needed = anglesNeeded(known, goals);
    if (needed.length === 0 || failures([...known.tried.values()]) >= MAX_FAILURES.inAll) break;
    const [lowest] = known.curve;
    const descends =
      needed[0] < LOWEST_COLD_START || [...known.tried.keys()].some((alpha) => alpha < lowest.alpha);
    const [downwards, upwards] = partition(needed, (angle) => descends && angle < lowest.alpha);
    const legs = await Promise.all([leg(known, 1, upwards), leg(known, -1, downwards.toReversed())]);
    known = extended(known, legs.flat());
  }
  return known;
}
