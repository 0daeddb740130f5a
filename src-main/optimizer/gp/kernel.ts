import type { Kernel } from '../../../src-shared/campaign/forecast.ts';

/** The Matérn 5/2 correlation at a distance that is already scaled by √5 over the length scale. */
export function matern(distance: number): number {
  return (1 + distance + (distance * distance) / 3) * Math.exp(-distance);
}

/** The factor on each squared difference that makes their sum the square of `matern`'s distance. */
export function axisWeights({ lengthScales }: Kernel): Float64Array {
  const weights = new Float64Array(lengthScales.length);
  for (let axis = 0; axis < weights.length; axis++) weights[axis] = 5 / lengthScales[axis] ** 2;
  return weights;
}

/** Matérn 5/2, plus a constant, plus a plane through the middle of the unit cube. No noise. */
export function covariance(
  kernel: Kernel,
  weights: Float64Array,
  first: Float64Array,
  second: Float64Array,
): number {
  let squared = 0;
  let product = 0;
  for (let axis = 0; axis < weights.length; axis++) {
    const difference = first[axis] - second[axis];
    squared += weights[axis] * difference * difference;
    product += (first[axis] - 0.5) * (second[axis] - 0.5);
  }
  return (
    kernel.signalVariance * matern(Math.sqrt(squared)) +
    kernel.trendVariance * product +
    kernel.offsetVariance
  );
}
