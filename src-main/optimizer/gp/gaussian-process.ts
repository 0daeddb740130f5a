import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import { factorize, solveLower, solveUpper } from '../../../src-shared/numerics/cholesky.ts';
import { dot } from '../../../src-shared/numerics/vector.ts';
import { Covariance } from './covariance.ts';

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
export class GaussianProcess {
  readonly #kernel: Kernel;
  readonly #covariance: Covariance;
  readonly #factor: Float64Array;
  readonly #coefficients: Float64Array[];

  /** `noises` gives each input a noise variance of its own, in place of the kernel's. */
  constructor({ inputs, outputs }: Sample, kernel: Kernel, noises?: number[]) {
    this.#kernel = kernel;
    this.#covariance = new Covariance(kernel, inputs);
    this.#factor = factorWithJitter(inputs.length, (row) => {
      const values = this.#covariance.with(inputs[row]);
      values[row] += noises?.[row] ?? kernel.noiseVariance;
      return values;
    });
    this.#coefficients = outputs.map((output) => this.#solved(output));
  }

  /** The mean of each output, and the standard deviation without the noise. */
  posterior(point: Float64Array): { means: number[]; sd: number } {
    const cross = this.#covariance.with(point);
    const means = this.#coefficients.map((coefficients) => dot(cross, coefficients));
    const variance = this.#covariance.variance(point) - solveLower(this.#factor, cross);
    return { means, sd: Math.sqrt(Math.max(0, variance)) };
  }

  /** The gradients of those by the point. */
  gradient(point: Float64Array): { means: Float64Array[]; sd: Float64Array } {
    const sd = Math.max(this.posterior(point).sd, Math.sqrt(FIRST_JITTER));
    const sums = [this.#solved(this.#covariance.with(point)), ...this.#coefficients];
    const [explained, ...means] = this.#covariance.gradients(point, sums);
    return {
      means,
      sd: point.map((place, axis) => (this.#kernel.trendVariance * (place - 0.5) - explained[axis]) / sd),
    };
  }

  /** By how many deviations each of an output's values missed what those before it foretold. */
  surprises(output: Float64Array): Float64Array {
    const whitened = output.slice();
    solveLower(this.#factor, whitened);
    return whitened;
  }

  /** The Cholesky factor of the posterior correlation between these points. */
  correlationFactor(points: Float64Array[]): Float64Array {
    const among = new Covariance(this.#kernel, points);
    const explained = points.map((point) => {
      const cross = this.#covariance.with(point).slice();
      solveLower(this.#factor, cross);
      return cross;
    });
    const posterior = points.map((point, row) =>
      among.with(point).map((prior, column) => prior - dot(explained[row], explained[column])),
    );
    const sds = posterior.map((values, row) => Math.sqrt(Math.max(FIRST_JITTER, values[row])));
    return factorWithJitter(points.length, (row) =>
      posterior[row].map((value, column) => value / (sds[row] * sds[column])),
    );
  }

  /** The inverse of the inputs' covariance, times a vector. */
  #solved(vector: Float64Array): Float64Array {
    const solved = this.surprises(vector);
    solveUpper(this.#factor, solved);
    return solved;
  }
}

/** Points that nearly coincide make the matrix singular to rounding; a little more noise cures that. */
function factorWithJitter(size: number, rowOf: (row: number) => Float64Array): Float64Array {
  const matrix = new Float64Array(size * size);
  for (let jitter = 0; jitter <= LAST_JITTER; jitter = Math.max(FIRST_JITTER, jitter * 10)) {
    for (let row = 0; row < size; row++) {
      matrix.set(rowOf(row), row * size);
      matrix[row * size + row] += jitter;
    }
    if (factorize(matrix, size)) return matrix;
  }
  throw new Error('A covariance matrix is not positive definite.');
}
