import { range } from 'd3-array';
import { isEqual, partition, sortBy, takeRightWhile } from 'es-toolkit';
import { type FlowCase, isSolved } from '../../../../src-shared/flow.ts';
import { OUTPUTS } from '../../../../src-shared/measures/point.ts';
import type { Runner } from '../ladder.ts';
import { freestreamOf } from '../recipe.ts';
import type { Answer } from '../run.ts';
import { runWarm } from '../scaled-reynolds.ts';
import { interpreted } from '../validity.ts';
import { isBursting, isClimbing, isNearStall, type Side, type Station, towards } from './lift-curve.ts';
import { bandOpenings, stallOpening, warmOpening } from './openings.ts';
import {
  anglesNeeded,
  COARSE_STEP,
  FURTHEST_STALL,
  type Goals,
  HALF_STEP,
  type Progress,
  seeksStall,
} from './plan.ts';

/** Sweeps march outwards from here, so that their cold start is an easy one. */
export const EASY_ALPHA = 2;
/** The others are for a section that does not solve there. */
const STARTS = [EASY_ALPHA, 4, 1, 7, -3];
/** A round whose angles all lie above this takes them in one rising march. */
const LOWEST_COLD_START = -2;
const LONGEST_STRIDE = 3;
/**
 * The most iterations for a cold start, and for a step from the last, which takes about 6. In a band one that
 * takes more is creeping after transition. Towards the stall it has mostly lost its way, unless Re follows its lift.
 */
const PACES = {
  opening: { cold: 20, warm: 20 },
  later: { cold: 30, warm: 30 },
  toStall: { cold: 20, warm: 12 },
  toScaledStall: { cold: 30, warm: 25 },
  fromCold: { cold: 20 },
};
/** XFOIL prints lift and angle to within this of what it was given. */
const PRINTED = 0.001;
const MAX_FAILURES = { inARow: 2, inAll: 12 };
const MAX_ROUNDS = 8;
/** Repeating so many steps costs less than a cold start that fails. */
const SHORT_LEAD = 4;

export interface Sweep extends Progress {
  tried: ReadonlyMap<number, Trial>;
}

/** With no limit for a warm step, every step starts cold. */
interface Pace {
  cold: number;
  warm?: number;
}

interface Trial extends Answer {
  /** The steps that its process had taken, ending with its own. */
  path: Station[];
  attempts: number;
}

const UNSWEPT: Sweep = { curve: [], tried: new Map() };

/** An angle keeps its first solution. A lift that failed has no angle, and leaves no trace. */
function extended(sweep: Sweep, trials: Trial[]): Sweep {
  const tried = new Map(sweep.tried);
  for (const trial of trials) {
    const { given, value } = trial.path[trial.path.length - 1];
    const alpha = isSolved(trial.point) ? trial.point.alpha : given === 'alpha' ? value : null;
    if (alpha !== null && !sweep.curve.some((row) => row.alpha === alpha))
      tried.set(alpha, { ...trial, attempts: trial.attempts + (tried.get(alpha)?.attempts ?? 0) });
  }
  const solved = [...tried.values()].map(({ point }) => point).filter(isSolved);
  return { curve: sortBy(solved, ['alpha']), tried };
}

function hasNearedStall(answer?: Answer): boolean {
  return answer !== undefined && isSolved(answer.point) && isNearStall(answer.point);
}

function failures(trials: Answer[]): number {
  return trials.filter(({ point }) => !isSolved(point)).length;
}

/** A step that fails from the wreckage of the one before says nothing of its own angle. */
function fairTrials(trials: Trial[]): Trial[] {
  return trials.filter(
    ({ point }, place) => place === 0 || isSolved(point) || isSolved(trials[place - 1].point),
  );
}

function atAngles(angles: number[]): Station[] {
  return angles.map((value) => ({ given: 'alpha', value }));
}

/** With what was given in place of XFOIL's rounding of it, so that a station is met exactly. */
function asGiven(answer: Answer, { given, value }: Station): Answer {
  const { point } = answer;
  const isMet = isSolved(point) && Math.abs(point[given] - value) <= PRINTED;
  return isMet ? { ...answer, point: { ...point, [given]: value } } : answer;
}

function footholdBefore({ curve }: Sweep, angle: number, side: Side): number | undefined {
  return towards(curve, side).findLast(({ alpha }) => side * (angle - alpha) > 0)?.alpha;
}

/** The angles, each a short stride from the last. One that lies near a failure is crept up on. */
function pathThrough(known: Sweep, angles: number[], side: Side, start?: number): number[] {
  const failed = [...known.tried].flatMap(([alpha, { point }]) => (isSolved(point) ? [] : alpha));
  const path = start === undefined ? [] : [start];
  const goTo = (angle: number, stride: number): void => {
    const strides = Math.ceil((side * (angle - (path.at(-1) ?? angle - side))) / stride);
    if (path.length === 0) path.push(angle);
    else path.push(...range(strides - 1, -1, -1).map((count) => angle - side * count * stride));
  };
  for (const angle of angles) {
    const foothold = footholdBefore(known, angle, side);
    const creeps = foothold !== undefined && failed.some((alpha) => Math.abs(alpha - angle) < HALF_STEP);
    if (creeps) goTo(foothold, LONGEST_STRIDE);
    goTo(angle, creeps ? HALF_STEP : LONGEST_STRIDE);
  }
  return path.slice(start === undefined ? 0 : 1);
}

/**
 * A round marches down to the angles below this one, and up to the rest. Below the easy angle, trouble is
 * first met from above. Every other round starts beneath it, or it would cut off all that lies there.
 */
function turnOf({ curve, tried }: Sweep, needed: number[], round: number): number {
  const trouble = [...tried].flatMap(([alpha, { point }]) =>
    alpha <= EASY_ALPHA && !isSolved(point) ? alpha : [],
  );
  if (trouble.length === 0 && needed[0] >= LOWEST_COLD_START) return Number.NEGATIVE_INFINITY;
  const beneath = curve.findLast(({ alpha }) => alpha < Math.max(...trouble));
  if (beneath && round % 2 === 1) return beneath.alpha;
  return (curve.find(({ alpha }) => alpha >= EASY_ALPHA) ?? curve[0]).alpha;
}

/**
 * Solves as much of a polar as the goals need. The openings run side by side and mostly suffice.
 * Each later round solves the angles that the last showed to be missing.
 */
export async function sweep(
  run: Runner,
  { section, flow }: FlowCase,
  panels: number,
  goals: Goals,
): Promise<Sweep> {
  const toStallPace = flow.reScaling === 'fixed' ? PACES.toStall : PACES.toScaledStall;
  const follow = async (
    path: Station[],
    { cold, warm }: Pace,
    suffices: (trials: Trial[]) => boolean,
    lead = 0,
  ): Promise<Trial[]> => {
    const trialsOf = (answers: Answer[]): Trial[] =>
      answers.map((answer, place) => ({
        ...asGiven(interpreted(answer, flow), path[place]),
        path: path.slice(warm ? 0 : place, place + 1),
        attempts: 1,
      }));
    const enough = (answers: Answer[]): boolean => {
      if (answers.length <= lead) return false;
      const trials = trialsOf(answers);
      const failed = takeRightWhile(trials, ({ point }) => !isSolved(point));
      const isWrecked = failed.length >= (hasNearedStall(trials.at(-2)) ? 1 : MAX_FAILURES.inARow);
      return isWrecked || suffices(trials);
    };
    const steps = path.map((station, place) => ({
      ...station,
      warm: warm !== undefined,
      pressure: true,
      ...(place === Math.max(1, lead) && { iterations: warm }),
    }));
    const stream = freestreamOf(flow);
    // A lead may hold a step that only just converged at the most patient pace.
    const iterations = lead > 0 ? PACES.later.cold : cold;
    return trialsOf(await runWarm(run, { section, stream, panels, steps, iterations, enough }));
  };
  /** Whether a march to that side has passed every angle that `wanted` still needs. */
  const hasPassed =
    (known: Sweep, side: Side, wanted: Goals) =>
    (trials: Trial[]): boolean => {
      const { path } = trials[trials.length - 1];
      const reached = path[path.length - 1].value;
      const progress = extended(known, trials);
      return (
        progress.curve.length > 0 &&
        !anglesNeeded(progress, wanted).some((angle) => side * (angle - reached) > 0)
      );
    };
  const march = (
    known: Sweep,
    aims: Goals,
    side: Side,
    angles: number[],
    lead: Station[] = [],
  ): Promise<Trial[]> => {
    const foothold = known.tried.get(footholdBefore(known, angles[0], side) ?? Number.NaN);
    const pace = hasNearedStall(foothold) ? toStallPace : PACES.later;
    return follow([...lead, ...atAngles(angles)], pace, hasPassed(known, side, aims), lead.length);
  };
  /** From cold if that converges, as it mostly does, and else along a way that is known to. */
  const leg = async (known: Sweep, aims: Goals, side: Side, angles: number[]): Promise<Trial[]> => {
    if (angles.length === 0) return [];
    const foothold = footholdBefore(known, angles[0], side);
    const lead = foothold === undefined ? undefined : known.tried.get(foothold);
    const skipsCold = lead && hasNearedStall(lead) && lead.path.length <= SHORT_LEAD;
    const cold = skipsCold ? [] : await march(known, aims, side, pathThrough(known, angles, side));
    if (failures(cold) < cold.length || !lead) return cold;
    const path = pathThrough(extended(known, cold), angles, side, foothold);
    const led = await march(known, aims, side, path, lead.path);
    const beyond = led.slice(lead.path.length);
    // Lift that still climbs as if attached has not stalled, however warm steps fare.
    const mayGoOn = skipsCold && failures(beyond) === beyond.length && isClimbing(known.curve);
    return mayGoOn ? [...led, ...(await march(known, aims, side, pathThrough(known, angles, side)))] : led;
  };

  /** Where a short bubble at the nose upsets warm steps, cold starts mostly converge, and a failure spoils no other. */
  const overStall = async (): Promise<Trial[]> => {
    const angles = stallOpening(goals);
    if (angles.length === 0) return [];
    const path = atAngles(warmOpening({ section, flow }, angles));
    const isOver = (sofar: Sweep) => hasPassed(sofar, 1, { ...goals, bands: [] });
    const warm = await follow(path, toStallPace, (trials) => failures(trials) > 0 || isOver(UNSWEPT)(trials));
    const reached = extended(UNSWEPT, warm);
    // The first step was a cold one already.
    const rest = atAngles(angles.filter((angle) => angle > (reached.curve.at(-1)?.alpha ?? angles[0])));
    if (failures(warm) === 0 || isBursting(reached.curve) || rest.length === 0) return warm;
    return [...warm, ...(await follow(rest, PACES.fromCold, isOver(reached)))];
  };
  /** A band mostly ends where transition is on the move. A warm start creeps after it, and a cold one need not. */
  const toEnd = async (path: Station[]): Promise<Trial[]> => {
    const warm = fairTrials(await follow(path, PACES.opening, () => false));
    const isReached = warm.some((trial) => trial.path.length === path.length && isSolved(trial.point));
    return isReached ? warm : [...warm, ...(await follow(path.slice(-1), PACES.later, () => false))];
  };
  const inRounds = async (opened: Sweep, aims: Goals): Promise<Sweep> => {
    let known = opened;
    for (const start of STARTS) {
      if (known.curve.length > 0) break;
      known = extended(known, await march(known, aims, 1, range(start, FURTHEST_STALL + 1, COARSE_STEP)));
    }
    for (let round = 0; round < MAX_ROUNDS && known.curve.length > 0; round++) {
      const needed = anglesNeeded(known, aims);
      if (needed.length === 0 || failures([...known.tried.values()]) >= MAX_FAILURES.inAll) break;
      const turn = turnOf(known, needed, round);
      const [downwards, upwards] = partition(needed, (angle) => angle < turn);
      const legs = await Promise.all([
        leg(known, aims, 1, upwards),
        leg(known, aims, -1, downwards.toReversed()),
      ]);
      const before = known;
      known = extended(known, legs.flat());
      const isStuck = isEqual(anglesNeeded(known, aims), needed) && known.tried.size === before.tried.size;
      if (isStuck && turnOf(known, needed, round + 1) === turn) break;
    }
    return known;
  };
  /** As if the stall were not wanted, so that the cache has these runs when a limit on it comes later. */
  const overBands = async (): Promise<Sweep> => {
    const { bands, wanted } = goals;
    if (bands.length === 0) return UNSWEPT;
    const openings = await Promise.all(bands.flatMap(bandOpenings).map(toEnd));
    const aims = { bands, wanted: wanted.filter((output) => !OUTPUTS[output].atStall) };
    return inRounds(extended(UNSWEPT, openings.flat()), aims);
  };
  // The longest goes first, so that the cores finish together.
  const [toStall, banded] = await Promise.all([overStall(), overBands()]);
  return seeksStall(goals) ? inRounds(extended(banded, toStall), goals) : banded;
}
