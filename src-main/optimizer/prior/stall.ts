import { sum } from 'd3-array';
import { addScaled } from '../../../src-shared/numerics/vector.ts';

export type Stall<Value = number> = Record<'clMax' | 'stallAlpha', Value>;

/** A point of the lift curve near the stall. */
export interface Lift {
  alpha: number;
  cl: number;
}

/** In lift. Points this far below the highest still count for a share of 1 / e, so the peak moves smoothly. */
const SOFTNESS = 0.02;

function sharesOf(lifts: Lift[]): number[] {
  const highest = Math.max(...lifts.map(({ cl }) => cl));
  const weights = lifts.map(({ cl }) => Math.exp((cl - highest) / SOFTNESS));
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/** A soft maximum. On a parabola its mean lift falls short of the peak by half the softness. */
export function peakOf(lifts: Lift[]): Stall {
  const shares = sharesOf(lifts);
  return {
    clMax: sum(lifts, ({ cl }, place) => shares[place] * cl) + SOFTNESS / 2,
    stallAlpha: sum(lifts, ({ alpha }, place) => shares[place] * alpha),
  };
}

/** The slopes of `peakOf`, from those of each lift and of the angles, which move together. */
export function peakSlopes(
  lifts: (Lift & { slopes: Float64Array })[],
  ofAngles: Float64Array,
): Stall<Float64Array> {
  const [shares, { clMax, stallAlpha }] = [sharesOf(lifts), peakOf(lifts)];
  const total = { clMax: new Float64Array(ofAngles.length), stallAlpha: ofAngles.slice() };
  for (const [place, { alpha, cl, slopes }] of lifts.entries()) {
    addScaled(total.clMax, shares[place] * (1.5 + (cl - clMax) / SOFTNESS), slopes);
    addScaled(total.stallAlpha, (shares[place] * (alpha - stallAlpha)) / SOFTNESS, slopes);
  }
  return total;
}
