import type { Kernel } from '../../../src-shared/campaign/forecast.ts';
import { factorize, invert, solveLower, solveUpper } from '../../../src-shared/numerics/cholesky.ts';
import { axisWeights } from './covariance.ts';
import type { Sample } from './gaussian-process.ts';

/**
 * The negative log marginal likelihood of a sample, less its constant (Rasmussen and Williams, 2006,
 * equations 5.8 and 5.9). It is infinite for a kernel that is singular on the sample.
 *
 * `gradient` receives the derivatives by the logarithm of each length scale, and then of the
 * signal, noise and trend variances.
 */
export type Likelihood = (kernel: Kernel, gradient?: Float64Array) => number;

export function likelihoodOf({ inputs, outputs }: Sample, dimensions: number): Likelihood {
  const size = inputs.length;
  const pairs = (size * (size + 1)) / 2;
  const { squares, products } = pairTerms(inputs, dimensions);
  const correlations = new Float64Array(pairs);
  const slopes = new Float64Array(pairs);
  const matrix = new Float64Array(size * size);
  const solved = outputs.map(() => new Float64Array(size));

  function fill(kernel: Kernel, weights: Float64Array): void {
    for (let row = 0, pair = 0; row < size; row++) {
      for (let column = 0; column <= row; column++, pair++) {
        let squared = 0;
        for (let axis = 0; axis < dimensions; axis++)
          squared += weights[axis] * squares[pair * dimensions + axis];
        const distance = Math.sqrt(squared);
        const decay = Math.exp(-distance);
        correlations[pair] = (1 + distance + squared / 3) * decay;
        slopes[pair] = ((1 + distance) * decay) / 3;
        matrix[row * size + column] =
          kernel.signalVariance * correlations[pair] +
          kernel.trendVariance * products[pair] +
          kernel.offsetVariance;
      }
      matrix[row * size + row] += kernel.noiseVariance;
    }
  }

  function differentiate(kernel: Kernel, weights: Float64Array, gradient: Float64Array): void {
    for (const vector of solved) solveUpper(matrix, vector);
    invert(matrix, size);
    gradient.fill(0);
    for (let row = 0, pair = 0; row < size; row++) {
      for (let column = 0; column <= row; column++, pair++) {
        let share = solved.length * matrix[row * size + column];
        for (let output = 0; output < solved.length; output++)
          share -= solved[output][row] * solved[output][column];
        if (row === column) {
          share /= 2;
          gradient[dimensions + 1] += share * kernel.noiseVariance;
        }
        gradient[dimensions] += share * kernel.signalVariance * correlations[pair];
        gradient[dimensions + 2] += share * kernel.trendVariance * products[pair];
        const slope = share * slopes[pair];
        for (let axis = 0; axis < dimensions; axis++)
          gradient[axis] += slope * squares[pair * dimensions + axis];
      }
    }
    for (let axis = 0; axis < dimensions; axis++) gradient[axis] *= kernel.signalVariance * weights[axis];
  }

  return (kernel, gradient) => {
    const weights = axisWeights(kernel);
    fill(kernel, weights);
    if (!factorize(matrix, size)) return Number.POSITIVE_INFINITY;
    let value = 0;
    for (let row = 0; row < size; row++) value += outputs.length * Math.log(matrix[row * size + row]);
    for (const [index, output] of outputs.entries()) {
      solved[index].set(output);
      value += solveLower(matrix, solved[index]) / 2;
    }
    if (gradient) differentiate(kernel, weights, gradient);
    return value;
  };
}

/** What the kernel needs of each pair of inputs, whatever its hyperparameters. */
function pairTerms(
  inputs: Float64Array[],
  dimensions: number,
): { squares: Float64Array; products: Float64Array } {
  const products = new Float64Array((inputs.length * (inputs.length + 1)) / 2);
  const squares = new Float64Array(products.length * dimensions);
  for (let row = 0, pair = 0; row < inputs.length; row++) {
    for (let column = 0; column <= row; column++, pair++) {
      for (let axis = 0; axis < dimensions; axis++) {
        squares[pair * dimensions + axis] = (inputs[row][axis] - inputs[column][axis]) ** 2;
        products[pair] += (inputs[row][axis] - 0.5) * (inputs[column][axis] - 0.5);
      }
    }
  }
  return { squares, products };
}
