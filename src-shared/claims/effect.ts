import { minIndex } from 'd3-array';
import { meanOver, samplesIn, samplesOf } from '../band.ts';
import type { Performance } from '../flow.ts';
import { OUTPUTS, POINT_MEASURES } from '../measures/point.ts';
import type { Design } from '../problem/design.ts';
import { objectiveOf, type Reference } from '../problem/objective.ts';
import { operatingPoints } from '../problem/operating-points.ts';
import { perProblem } from '../problem/per-problem.ts';
import type { Problem } from '../problem/schema.ts';
import { termsOf } from '../problem/terms.ts';
import type { Effect } from './claim.ts';

/** An operating point, or one place along its band. */
export interface Site {
  point: number;
  at?: number;
}

/** What an effect is about. */
export type Gauge = Pick<Effect, 'measure' | 'point' | 'at'>;

/** What a gauge is read against. */
export interface Setting {
  problem: Problem;
  baseline: Reference;
}

/** Smaller differences come and go with XFOIL's panelling: a share of the value, or of the measure's `leastScale`. */
const RESOLUTION = { relative: 0.0025, ofScale: 0.025 };

/** For each point, the CL or angle of each sample of its band, or of the band that it follows; empty for no band. */
export const bandValues = perProblem((problem): number[][] => {
  const { conditions, neutral } = operatingPoints(problem);
  return conditions(neutral)
    .map(samplesOf)
    .map((samples) => (samples.length > 1 ? samples.map((each) => (each.alphaOf ?? each).value) : []));
});

/** The place among a point's samples that is nearest to a site. */
export function sampleAt(problem: Problem, { point, at = 0 }: Site): number {
  return Math.max(
    0,
    minIndex(bandValues(problem)[point], (value) => Math.abs(value - at)),
  );
}

/** Each point, or the ends and the middle of its band. */
export function sitesOf(problem: Problem): Site[] {
  return bandValues(problem).flatMap((values, point): Site[] =>
    values.length === 0
      ? [{ point }]
      : [0, (values.length - 1) / 2, values.length - 1].map((sample) => ({ point, at: values[sample] })),
  );
}

export function pointsRead(problem: Problem, { point }: Gauge): number[] {
  return point === undefined ? termsOf(problem).map((term) => term.point) : [point];
}

/** From solved or predicted values, of which only `pointsRead` are needed. NaN where they lack the measure. */
export function readGauge(
  { problem, baseline }: Setting,
  { measure, point = 0, at }: Gauge,
  design: Design,
  points: readonly Performance[],
): number {
  if (measure === 'objective') return objectiveOf(problem, design, points, baseline);
  const [{ read }, samples] = [POINT_MEASURES[measure], samplesIn(points[point])];
  return at === undefined ? meanOver(samples, read) : read(samples[sampleAt(problem, { point, at })]);
}

/** Drag, and whatever is made of it, changes by shares. */
export function isProportional({ measure }: Gauge): boolean {
  return measure === 'objective' || POINT_MEASURES[measure].needs.includes('cd');
}

export function isTransition({ measure }: Gauge): boolean {
  return measure === 'transitionTop' || measure === 'transitionBottom';
}

/** The stall belongs to a point's flow, and to no place along its band. */
export function isOfStall({ measure }: Gauge): boolean {
  return measure !== 'objective' && POINT_MEASURES[measure].needs.every((output) => OUTPUTS[output].atStall);
}

/** The least change from a value that counts as one. */
export function resolutionOf(gauge: Gauge, value: number): number {
  return gauge.measure === 'objective' || isProportional(gauge)
    ? RESOLUTION.relative * Math.abs(value)
    : RESOLUTION.ofScale * POINT_MEASURES[gauge.measure].leastScale;
}

export function signOf({ way }: Pick<Effect, 'way'>): 1 | -1 {
  return way === 'up' ? 1 : -1;
}

export function isSameGauge(one: Gauge, other: Gauge): boolean {
  return one.measure === other.measure && one.point === other.point && one.at === other.at;
}
