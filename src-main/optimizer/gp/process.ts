import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import { dot, factorize, solveLower, solveUpper } from './cholesky.ts';
import { axisWeights, covariance } from './kernel.ts';

/** Points of the unit cube, and one or more outputs that were observed at all of them. */
export interface Sample {
  inputs: Float64Array[];
  outputs: Float64Array[];
}

const FIRST_JITTER = 1e-10;
const LAST_JITTER = 1;

/**
 * The posterior of zero-mean Gaussian processes that share a kernel, and so one factorization and
 * one variance (Rasmussen and Williams, 2006, algorithm 2.1).
 */
export class Process {
  /** The mean of each output at the point last predicted. */
  readonly means: Float64Array;
  readonly #kernel: Kernel;
  readonly #weights: Float64Array;
  readonly #inputs: Float64Array[];
  readonly #factor: Float64Array;
  readonly #coefficients: Float64Array[];
  readonly #cross: Float64Array;

  constructor({ inputs, outputs }: Sample, kernel: Kernel) {
    this.means = new Float64Array(outputs.length);
    this.#kernel = kernel;
    this.#weights = axisWeights(kernel);
    this.#inputs = inputs;
    this.#cross = new Float64Array(inputs.length);
    this.#factor = factorWithJitter(inputs.length, kernel.noiseVariance, (row, column) =>
      this.#covariance(inputs[row], inputs[column]),
    );
    this.#coefficients = outputs.map((output) => {
      const coefficients = output.slice();
      solveLower(this.#factor, coefficients);
      solveUpper(this.#factor, coefficients);
      return coefficients;
    });
  }

  /** Fills `means`, and returns the standard deviation without the noise. */
  predict(point: Float64Array): number {
    const cross = this.#crossCovariance(point);
    for (let output = 0; output < this.means.length; output++) {
      this.means[output] = dot(cross, this.#coefficients[output]);
    }
    return Math.sqrt(Math.max(0, this.#covariance(point, point) - solveLower(this.#factor, cross)));
  }

  /** The Cholesky factor of the posterior correlation between these points. */
  correlationFactor(points: Float64Array[]): Float64Array {
    const whitened = points.map((point) => {
      const cross = this.#crossCovariance(point).slice();
      solveLower(this.#factor, cross);
      return cross;
    });
    const between = (row: number, column: number): number =>
      this.#covariance(points[row], points[column]) - dot(whitened[row], whitened[column]);
    const sds = points.map((_, index) => Math.sqrt(Math.max(FIRST_JITTER, between(index, index))));
    return factorWithJitter(
      points.length,
      0,
      (row, column) => between(row, column) / (sds[row] * sds[column]),
    );
  }

  #covariance(first: Float64Array, second: Float64Array): number {
    return covariance(this.#kernel, this.#weights, first, second);
  }

  #crossCovariance(point: Float64Array): Float64Array {
    const cross = this.#cross;
    for (let row = 0; row < cross.length; row++) cross[row] = this.#covariance(point, this.#inputs[row]);
    return cross;
  }
}

/** Points that nearly coincide make the matrix singular to rounding; a little more noise cures that. */
function factorWithJitter(
  size: number,
  noise: number,
  entry: (row: number, column: number) => number,
): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let jitter = 0; jitter <= LAST_JITTER; jitter = Math.max(FIRST_JITTER, jitter * 10)) {
    for (let row = 0; row < size; row++) {
      for (let column = 0; column <= row; column++) matrix[row * size + column] = entry(row, column);
      matrix[row * size + row] += noise + jitter;
    }
    if (factorize(matrix, size)) return matrix;
  }
  throw new Error('A covariance matrix is not positive definite.');
}
