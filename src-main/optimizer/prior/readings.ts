import { STATIONS } from '../../../src-shared/airfoil/section.ts';
import type { Pressure } from '../../../src-shared/flow.ts';
import { hingeMoment } from '../../../src-shared/measures/hinge-moment.ts';
import { ANGLE_UNIT, type Case, flowNovelty, INPUT, liftSlope } from './inputs.ts';
import type { Matrix } from './matrix.ts';
import type { Pass } from './network.ts';
import { PROBE_COUNT, PROBES, RADIANS_PER_DEGREE, TERM, TERM_COUNT } from './thin-airfoil.ts';

/** One case of a pass. `row` is its upper surface's, and the next is its lower's. */
export interface Place {
  pass: Pass;
  row: number;
  point: Case;
}

/** Returns a value, and adds `weight` times its derivatives to the pass's gradients, to seed a backward pass. */
export type Reading = (place: Place, weight: number) => number;

/** The probes at which the network is taught the boundary layer. */
export const LAYER_PROBES = [2, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 23];

const HEAD = { shift: 0, logCd: 1, cm: 2, convergence: 3, transition: 4, peak: 5, clMax: 6, stallAlpha: 7 };
/** The head's column for each spread, and the usual size of that error. The shift is in radians. */
export const SPREAD = {
  shift: { column: 8, usual: 0.002 },
  logCd: { column: 9, usual: 0.02 },
  cm: { column: 10, usual: 0.002 },
  logPeak: { column: 11, usual: 0.01 },
  clMax: { column: 12, usual: 0.04 },
  stallAlpha: { column: 13, usual: 1 },
};
export type Spread = keyof typeof SPREAD;
/** In speed: how far the corners are rounded, among a surface's probes and between the two surfaces. */
const ROUNDING = { probes: 0.01, surfaces: 0.004 };

/** `factor` times an entry. */
function term(
  { pass, row }: Place,
  matrix: Matrix,
  side: number,
  column: number,
  factor: number,
  weight: number,
): number {
  const { values, gradients } = pass.tape.arena;
  const at = matrix.at + (row + side) * matrix.stride + column;
  if (weight !== 0) gradients[at] += weight * factor;
  return factor * values[at];
}

/** A column of the head, summed over the two surfaces with these factors. */
function head(column: number, upper: number, lower: number, offset = 0): Reading {
  return (place, weight) =>
    offset +
    term(place, place.pass.head, 0, column, upper, weight) +
    term(place, place.pass.head, 1, column, lower, weight);
}

function input(place: Place, column: number, factor: number, weight: number): number {
  return term(place, place.pass.inputs, 0, column, factor, weight);
}

function logistic(logit: Reading): Reading {
  return (place, weight) => {
    const share = 1 / (1 + Math.exp(-logit(place, 0)));
    if (weight !== 0) logit(place, weight * share * (1 - share));
    return share;
  };
}

/** The logarithm of a sum of exponentials. */
function smoothMaximum(
  count: number,
  rounding: number,
  read: (index: number, weight: number) => number,
  weight: number,
): number {
  let [greatest, sum] = [-Infinity, 0];
  for (let index = 0; index < count; index++) greatest = Math.max(greatest, read(index, 0));
  const shareOf = (index: number): number => {
    const power = (read(index, 0) - greatest) / rounding;
    return power < -20 ? 0 : Math.exp(power);
  };
  for (let index = 0; index < count; index++) sum += shareOf(index);
  if (weight !== 0) for (let index = 0; index < count; index++) read(index, (weight * shareOf(index)) / sum);
  return greatest + rounding * Math.log(sum);
}

/** How much more the section lifts than thin-airfoil theory says, as an angle in radians. */
export const shift: Reading = head(HEAD.shift, 0.08, -0.08);
export const convergenceLogit: Reading = head(HEAD.convergence, 3, 3, 2);
const extraMoment = head(HEAD.cm, 0.06, -0.06);

/** The logarithm of a surface's greatest speed, which may lie between the probes. */
export function logPeak(place: Place, side: number, weight: number): number {
  const speed = (probe: number, share: number): number =>
    term(place, place.pass.speeds, side, probe, 1, share);
  const peak = smoothMaximum(PROBE_COUNT, ROUNDING.probes, speed, 0);
  const square = peak * peak + 1e-6;
  if (weight !== 0) smoothMaximum(PROBE_COUNT, ROUNDING.probes, speed, (weight * peak) / square);
  return Math.log(square) / 2 + term(place, place.pass.head, side, HEAD.peak, 0.1, weight);
}

/** By Karman and Tsien's rule, as XFOIL has it: the pressure coefficient at a speed, and its slope. */
export function pressureAt(speed: number, mach: number): { cp: number; slope: number } {
  const root = Math.sqrt(1 + Math.min(mach, 0.9) ** 2 * (speed * speed - 1));
  return { cp: (2 * (1 - speed * speed)) / (1 + root), slope: (-2 * speed) / root };
}

/** Each probe that has a pressure, in Selig order. */
const AROUND = [0, 1].flatMap((side) =>
  (side === 0 ? LAYER_PROBES.toReversed() : LAYER_PROBES).map((probe) => ({ side, probe })),
);
const AROUND_X = AROUND.map(({ probe }) => STATIONS[PROBES[probe]]);

function pressuresAround(place: Place): ReturnType<typeof pressureAt>[] {
  return AROUND.map(({ side, probe }) =>
    pressureAt(term(place, place.pass.speeds, side, probe, 1, 0), place.point.condition.mach),
  );
}

export function pressureOf(place: Place): Pressure {
  return { x: AROUND_X, cp: pressuresAround(place).map(({ cp }) => cp) };
}

function transition(side: 0 | 1): Reading {
  const shareOfTrip = logistic(head(HEAD.transition, side === 0 ? 4 : 0, side === 0 ? 0 : 4));
  return (place, weight) => {
    const trip = Math.min(1, place.point.condition[side === 0 ? 'tripTop' : 'tripBottom']);
    return trip * shareOfTrip(place, trip * weight);
  };
}

/** Each output as it is modelled. Those of the stall are a first guess, which `stall.ts` refines. */
export const READINGS = {
  alpha(place, weight) {
    const { given, value } = place.point;
    if (given === 'alpha') return value;
    const inRadians = weight / RADIANS_PER_DEGREE;
    return (input(place, INPUT.angle, ANGLE_UNIT, inRadians) - shift(place, -inRadians)) / RADIANS_PER_DEGREE;
  },
  cl(place, weight) {
    const { given, value, condition } = place.point;
    if (given === 'cl') return value;
    const slope = liftSlope(condition);
    return (
      input(place, INPUT.angle, slope * ANGLE_UNIT, weight) +
      input(place, TERM.zeroLiftAngle, -slope, weight) +
      slope * shift(place, slope * weight)
    );
  },
  cd: head(HEAD.logCd, 0.6, 0.6, -4.2),
  cm: (place, weight) =>
    input(place, TERM.moment, liftSlope(place.point.condition) / (2 * Math.PI), weight) +
    extraMoment(place, weight),
  transitionTop: transition(0),
  transitionBottom: transition(1),
  cpMin(place, weight) {
    const ofSide = (side: number, share: number): number => logPeak(place, side, share);
    const peaks = [ofSide(0, 0), ofSide(1, 0)];
    const read = (side: number, share: number): number => (share === 0 ? peaks[side] : ofSide(side, share));
    const speed = Math.exp(smoothMaximum(2, ROUNDING.surfaces, read, 0));
    const { cp, slope } = pressureAt(speed, place.point.condition.mach);
    if (weight !== 0) smoothMaximum(2, ROUNDING.surfaces, read, weight * slope * speed);
    return cp;
  },
  hingeMoment(place, weight) {
    const { flap } = place.point.condition;
    if (!flap) return 0;
    if (weight !== 0)
      for (const [node, { slope }] of pressuresAround(place).entries()) {
        const cp = AROUND.map((_, other) => (other === node ? slope : 0));
        const { side, probe } = AROUND[node];
        term(place, place.pass.speeds, side, probe, hingeMoment({ x: AROUND_X, cp }, flap), weight);
      }
    return hingeMoment(pressureOf(place), flap);
  },
  clMax: head(HEAD.clMax, 0.8, 0, 1.4),
  stallAlpha: head(HEAD.stallAlpha, 10, 0, 13),
  convergence: logistic(convergenceLogit),
} satisfies Record<string, Reading>;

/** The logarithm of the scale of an error, as the network learned it. */
export function logSpread(place: Place, name: Spread, weight: number): number {
  const { column, usual } = SPREAD[name];
  const { head } = place.pass;
  return (
    Math.log(usual) + term(place, head, 0, column, 1.5, weight) + term(place, head, 1, column, 1.5, weight)
  );
}

/** The squared Mahalanobis distance of the shape from the training set, summed over its surfaces. */
export function shapeDistance(place: Place, weight: number): number {
  const { whitened, tape } = place.pass;
  const { values, gradients } = tape.arena;
  const first = whitened.at + place.row * TERM_COUNT;
  let sum = 0;
  for (let at = first; at < first + 2 * TERM_COUNT; at++) {
    sum += values[at] * values[at];
    if (weight !== 0) gradients[at] += 2 * weight * values[at];
  }
  return sum;
}

/** What turns the learned scales into standard deviations. */
export interface Calibration {
  factors: Record<Spread, number>;
  /** The `shapeDistance` beyond which the training set has few shapes. */
  farthest: number;
}

/** How many usual errors are added to a spread for each unit of novelty, and the most units that count. */
const NOVELTY = { errors: 3, most: 30 };
/** At 27 % of the chord: the greatest thickness that was trained on, and the excess that is one unit of novelty. */
const THICKEST = { trained: 0.36, unit: 0.05 };

/** How far the shape lies outside the training set, squared, so that it sets in smoothly. */
function shapeNovelty(place: Place, farthest: number, weight: number): number {
  const thickness = (share: number): number => input(place, TERM.thickness + 1, 1 / THICKEST.unit, share);
  const tooThick = Math.max(0, thickness(0) - THICKEST.trained / THICKEST.unit);
  const tooFar = Math.max(0, shapeDistance(place, 0) / farthest - 1);
  if (weight !== 0) {
    thickness(2 * weight * tooThick);
    shapeDistance(place, (2 * weight * tooFar) / farthest);
  }
  return tooThick ** 2 + tooFar ** 2;
}

/** Standard deviations, which grow outside the training range. */
export function spreadsAt(
  place: Place,
  { factors, farthest }: Calibration,
): (name: Spread, weight: number) => number {
  const novelty = shapeNovelty(place, farthest, 0) + flowNovelty(place.point);
  const kept = 1 / (1 + novelty / NOVELTY.most ** 2);
  return (name, weight) => {
    const learned = (factors[name] * Math.exp(logSpread(place, name, 0))) ** 2;
    const unit = (NOVELTY.errors * SPREAD[name].usual) ** 2;
    const spread = Math.sqrt(learned + unit * novelty * kept);
    if (weight !== 0) {
      logSpread(place, name, (weight * learned) / spread);
      shapeNovelty(place, farthest, (weight * unit * kept ** 2) / (2 * spread));
    }
    return spread;
  };
}
