import { liftSlope } from '../../src-main/optimizer/prior/inputs.ts';
import type { Matrix } from '../../src-main/optimizer/prior/matrix.ts';
import {
  convergenceLogit,
  LAYER_PROBES,
  logPeak,
  logSpread,
  type Place,
  READINGS,
  type Reading,
  SPREAD,
  type Spread,
} from '../../src-main/optimizer/prior/readings.ts';
import { PROBE_COUNT, RADIANS_PER_DEGREE } from '../../src-main/optimizer/prior/thin-airfoil.ts';
import type { Target } from './dataset.ts';

/** Student's t with so few degrees of freedom shrugs off XFOIL's occasional jumps. */
const FREEDOM = 3;
/** Drag counts most. */
const WEIGHT: Record<Spread, number> = {
  logCd: 1,
  shift: 0.4,
  cm: 0.15,
  logPeak: 0.15,
  clMax: 0.1,
  stallAlpha: 0.05,
};
/** The boundary layer is learned because it teaches the network about drag. */
const HINT = {
  transition: 8,
  speed: 3,
  outerSpeed: 1.5,
  layer: 0.6,
  beyond: 0.5,
  convergence: 0.3,
};
/** A likelihood alone neglects the hard cases, so each counts by this power of its spread (Seitzer and others, 2022). */
const EMPHASIS = 0.4;
/** In degrees before the stall. Further from it, a case says little about it. */
const NEAR_STALL = 7;

/** An output that has a spread, with the value that it should have. */
export interface Measured {
  name: Spread;
  read: Reading;
  wanted: number;
}

export function measuredAt({ point }: Place, { solved, stall }: Target): Measured[] {
  if (!solved) return [];
  const [output, unit] =
    point.given === 'alpha'
      ? (['cl', liftSlope(point.condition)] as const)
      : (['alpha', 1 / RADIANS_PER_DEGREE] as const);
  const side = solved.logPeaks[0] > solved.logPeaks[1] ? 0 : 1;
  const measured: Measured[] = [
    { name: 'logCd', read: READINGS.cd, wanted: Math.log(solved.cd) },
    {
      name: 'shift',
      read: (place, weight) => READINGS[output](place, weight / unit) / unit,
      wanted: solved[output] / unit,
    },
    { name: 'cm', read: READINGS.cm, wanted: solved.cm },
    { name: 'logPeak', read: (place, weight) => logPeak(place, side, weight), wanted: solved.logPeaks[side] },
  ];
  if (stall && point.given === 'alpha' && point.value > Math.min(9, stall.stallAlpha - NEAR_STALL))
    measured.push(
      { name: 'clMax', read: READINGS.clMax, wanted: stall.clMax },
      { name: 'stallAlpha', read: READINGS.stallAlpha, wanted: stall.stallAlpha },
    );
  return measured;
}

/** The slope of a loss that is a square within `scale` of 0, and the error's size beyond. */
function pullOf(error: number, scale: number): number {
  return error / Math.sqrt(error * error + scale * scale);
}

function seedLayers({ pass, row }: Place, boundaryLayer: Matrix, wanted: Float32Array): void {
  const { values, gradients } = pass.tape.arena;
  const count = LAYER_PROBES.length;
  const seed = (
    matrix: Matrix,
    side: number,
    first: number,
    part: number,
    weight: number,
    scale: number,
  ): void => {
    for (let station = 0; station < count; station++) {
      const at = matrix.at + (row + side) * matrix.stride + first + LAYER_PROBES[station];
      gradients[at] += weight * pullOf(values[at] - wanted[(3 * side + part) * count + station], scale);
    }
  };
  for (let side = 0; side < 2; side++) {
    seed(pass.speeds, side, 0, 0, HINT.speed, 0.005);
    seed(pass.outerSpeeds, side, 0, 0, HINT.outerSpeed, 0.005);
    seed(boundaryLayer, side, 0, 1, HINT.layer, 0.02);
    seed(boundaryLayer, side, PROBE_COUNT, 2, HINT.layer, 0.02);
  }
}

/** Adds the gradient of one case's loss to its pass. */
export function seedLoss(place: Place, boundaryLayer: Matrix, target: Target): void {
  const hint = (read: Reading, wanted: number, weight: number, scale: number): void => {
    read(place, weight * pullOf(read(place, 0) - wanted, scale));
  };
  convergenceLogit(place, HINT.convergence * (READINGS.convergence(place, 0) - target.convergence));
  for (const { name, read, wanted } of measuredAt(place, target)) {
    const { scale, relative } = scaleOf(place, name);
    const z = (read(place, 0) - wanted) / scale;
    const pull = ((FREEDOM + 1) * z) / (FREEDOM + z * z);
    const weight = WEIGHT[name] * relative ** EMPHASIS;
    read(place, (weight * pull) / scale);
    logSpread(place, name, weight * (1 - pull * z));
  }
  const { solved, layers, beyond } = target;
  if (layers) seedLayers(place, boundaryLayer, layers);
  if (solved) {
    hint(READINGS.transitionTop, Number(solved.transitionTop), HINT.transition, 0.01);
    hint(READINGS.transitionBottom, Number(solved.transitionBottom), HINT.transition, 0.01);
  }
  if (beyond) {
    hint(READINGS.cd, beyond.logCd, 4 * HINT.beyond, 0.2);
    hint(READINGS.alpha, beyond.alpha, 0.4 * HINT.beyond, 2);
    hint(READINGS.cm, beyond.cm, 20 * HINT.beyond, 0.03);
  }
}

function scaleOf(place: Place, name: Spread): { scale: number; relative: number } {
  const scale = Math.exp(logSpread(place, name, 0));
  return { scale, relative: scale / SPREAD[name].usual };
}
