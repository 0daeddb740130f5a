import { clamp } from 'es-toolkit';
import { STATIONS } from '../../../src-shared/airfoil/section.ts';
import type { Condition } from '../../../src-shared/flow.ts';
import { columnsOf, type Matrix } from './matrix.ts';
import { PROBE_COUNT, PROBES, RADIANS_PER_DEGREE, TERM, TERM_COUNT } from './thin-airfoil.ts';

/** A shape in one flow, at one angle in degrees or one lift. */
export interface Case extends Pick<Condition, 'given' | 'value'> {
  /** From `shapeTerms`, with the condition's flap. */
  terms: ArrayLike<number>;
  condition: Condition;
  /** The actual Reynolds number. */
  re: number;
}

/** Where each input lies in a surface's row, after the shape's terms. */
export const INPUT = {
  flow: TERM_COUNT,
  angle: TERM_COUNT,
  logRe: TERM_COUNT + 1,
  tripped: TERM_COUNT + 8,
} as const;
export const FLOW_COUNT: number = INPUT.tripped - INPUT.flow;
export const INPUT_COUNT: number = INPUT.tripped + PROBE_COUNT;
export function flowOf(inputs: Matrix): Matrix {
  return columnsOf(inputs, INPUT.flow, FLOW_COUNT);
}

/** The angle is entered in units of this many radians. */
export const ANGLE_UNIT = 0.125;
export const LOG_RE_UNIT = 1.25;

/** What the network was trained on. Beyond it, the nearest value stands in and the spreads grow. */
const RANGE = {
  alpha: [-24, 24],
  cl: [-3, 3],
  logRe: [Math.log(4e4), Math.log(2e7)],
  mach: [0, 0.6],
  ncrit: [1, 14],
  flap: [-18, 18],
} as const;
type Ranged = keyof typeof RANGE;
/** A value this share of its range outside it counts as one unit of novelty. */
const NOVELTY_SCALE = 0.05;

function confined(name: Ranged, value: number): number {
  return clamp(value, RANGE[name][0], RANGE[name][1]);
}

export function isInRange(name: Ranged, value: number): boolean {
  return confined(name, value) === value;
}

/** How far the flow lies outside the training range, squared. */
export function flowNovelty({ given, value, re, condition }: Omit<Case, 'terms'>): number {
  const excess = (name: Ranged, actual: number): number =>
    ((actual - confined(name, actual)) / (NOVELTY_SCALE * (RANGE[name][1] - RANGE[name][0]))) ** 2;
  return (
    excess(given, value) +
    excess('logRe', Math.log(re)) +
    excess('mach', condition.mach) +
    excess('ncrit', condition.ncrit) +
    excess('flap', condition.flap?.angle ?? 0)
  );
}

/** For each radian, by thin-airfoil theory with Prandtl and Glauert's factor. */
export function liftSlope({ mach }: Condition): number {
  return (2 * Math.PI) / Math.sqrt(1 - confined('mach', mach) ** 2);
}

/** Writes a row for the upper surface, then one for the lower as if it were turned upside down. */
export function describeCase(point: Case, out: Float32Array, start: number): void {
  const { terms, condition, given } = point;
  const value = confined(given, point.value);
  const angle =
    given === 'alpha' ? value * RADIANS_PER_DEGREE : terms[TERM.zeroLiftAngle] + value / liftSlope(condition);
  const logRe = confined('logRe', Math.log(point.re)) - Math.log(7e5);
  for (let side = 0; side < 2; side++) {
    const sign = side === 0 ? 1 : -1;
    const trip = side === 0 ? condition.tripTop : condition.tripBottom;
    let at = start + side * INPUT_COUNT;
    for (let term = 0; term < TERM_COUNT; term++) out[at++] = terms[side * TERM_COUNT + term];
    out[at++] = (sign * angle) / ANGLE_UNIT;
    out[at++] = logRe / LOG_RE_UNIT;
    out[at++] = (confined('ncrit', condition.ncrit) - 7.5) / 3;
    out[at++] = 8 * confined('mach', condition.mach) ** 2;
    out[at++] = 2 * (1 - trip);
    out[at++] = 2 / (1 + 15 * trip);
    out[at++] = (sign * confined('flap', condition.flap?.angle ?? 0)) / 8;
    out[at++] = given === 'cl' ? 0.5 : -0.5;
    for (let probe = 0, from = 0; probe < PROBE_COUNT; probe++) {
      const to = STATIONS[PROBES[probe]];
      out[at++] = Math.min(1, Math.max(0, (to - trip) / (to - from)));
      from = to;
    }
  }
}
