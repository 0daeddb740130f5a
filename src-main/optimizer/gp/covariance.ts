import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import { addScaled } from '../../../src-shared/numerics/vector.ts';

/** The factor on each squared difference that makes their sum the Matérn kernel's 5 r². */
export function axisWeights({ lengthScales }: Kernel): Float64Array {
  return new Float64Array(lengthScales.map((length) => 5 / length ** 2));
}

/**
 * The covariance of any point with some fixed ones: Matérn 5/2, plus a constant, plus a plane through
 * the middle of the unit cube. Searches spend most of their time here, hence the flat arrays.
 */
export class Covariance {
  readonly #signal: number;
  readonly #trend: number;
  readonly #offset: number;
  readonly #weights: Float64Array;
  /** The fixed points from the middle of the cube, one after another. */
  readonly #fixed: Float64Array;
  readonly #point: Float64Array;
  readonly #values: Float64Array;

  constructor(kernel: Kernel, fixed: Float64Array[]) {
    this.#signal = kernel.signalVariance;
    this.#trend = kernel.trendVariance;
    this.#offset = kernel.offsetVariance;
    this.#weights = axisWeights(kernel);
    const dimensions = this.#weights.length;
    this.#fixed = new Float64Array(fixed.length * dimensions);
    for (const [row, point] of fixed.entries()) {
      for (let axis = 0; axis < dimensions; axis++) this.#fixed[row * dimensions + axis] = point[axis] - 0.5;
    }
    this.#point = new Float64Array(dimensions);
    this.#values = new Float64Array(fixed.length);
  }

  /** One value for each fixed point, in an array that the next call overwrites. */
  with(point: Float64Array): Float64Array {
    const weights = this.#weights;
    const fixed = this.#fixed;
    const centred = this.#point;
    const values = this.#values;
    for (let axis = 0; axis < centred.length; axis++) centred[axis] = point[axis] - 0.5;
    for (let row = 0, at = 0; row < values.length; row++) {
      let squared = 0;
      let product = 0;
      for (let axis = 0; axis < centred.length; axis++, at++) {
        const difference = centred[axis] - fixed[at];
        squared += weights[axis] * difference * difference;
        product += centred[axis] * fixed[at];
      }
      const distance = Math.sqrt(squared);
      const matern = (1 + distance + squared / 3) * Math.exp(-distance);
      values[row] = this.#signal * matern + this.#trend * product + this.#offset;
    }
    return values;
  }

  /** The gradient by the point of each of some weighted sums of those values. */
  gradients(point: Float64Array, sums: Float64Array[]): Float64Array[] {
    const [weights, fixed] = [this.#weights, this.#fixed];
    const slope = this.#point;
    const gradients = sums.map(() => new Float64Array(weights.length));
    for (let row = 0, from = 0; row < this.#values.length; row++, from += weights.length) {
      let squared = 0;
      for (let axis = 0; axis < weights.length; axis++) {
        const difference = point[axis] - 0.5 - fixed[from + axis];
        slope[axis] = weights[axis] * difference;
        squared += slope[axis] * difference;
      }
      const distance = Math.sqrt(squared);
      const fall = (this.#signal * (1 + distance) * Math.exp(-distance)) / 3;
      for (let axis = 0; axis < weights.length; axis++)
        slope[axis] = this.#trend * fixed[from + axis] - fall * slope[axis];
      for (let sum = 0; sum < sums.length; sum++) addScaled(gradients[sum], sums[sum][row], slope);
    }
    return gradients;
  }

  variance(point: Float64Array): number {
    let product = 0;
    for (let axis = 0; axis < point.length; axis++) product += (point[axis] - 0.5) ** 2;
    return this.#signal + this.#trend * product + this.#offset;
  }
}
