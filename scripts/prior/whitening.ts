import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { FEATURE_COUNT, type Mirrored } from '../../src-main/optimizer/prior/features.ts';
import { multiply } from '../../src-main/optimizer/prior/multiply.ts';
import type { Layer } from '../../src-main/optimizer/prior/network.ts';
import { fromMatrix, PARTS, timesTransposed, toMatrix, transposeInto, zeros } from './matrices.ts';

/** Directions with less variance than this, after scaling, are not stretched to full size. */
const VARIANCE_FLOOR = 0.03;

/** Centres and decorrelates features for training. The first layer absorbs it afterwards. */
export interface Whitening {
  /** Of the even features. The odd ones average 0 over a set and its mirror image. */
  mean: number[];
  even: Matrix;
  odd: Matrix;
}

function centred(even: Float64Array, mean: number[]): Float64Array {
  return even.map((value, at) => value - mean[at % FEATURE_COUNT]);
}

function decorrelation(features: Float64Array): Matrix {
  const count = features.length / FEATURE_COUNT;
  const columns = transposeInto(features, zeros(FEATURE_COUNT, count));
  const covariance = toMatrix(timesTransposed(columns, columns)).div(count);
  const scale = Matrix.diag(covariance.diag().map((variance) => (variance > 0 ? variance ** -0.5 : 1)));
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(
    scale.mmul(covariance).mmul(scale),
    {
      assumeSymmetric: true,
    },
  );
  const stretch = Matrix.diag(realEigenvalues.map((variance) => (variance + VARIANCE_FLOOR) ** -0.5));
  return stretch.mmul(eigenvectorMatrix.transpose()).mmul(scale);
}

export function whiteningOf({ even, odd }: Mirrored): Whitening {
  const mean = Matrix.from1DArray(even.length / FEATURE_COUNT, FEATURE_COUNT, even).mean('column');
  return { mean, even: decorrelation(centred(even, mean)), odd: decorrelation(odd) };
}

export function whitened(inputs: Mirrored, whitening: Whitening): Mirrored {
  const source = { even: centred(inputs.even, whitening.mean), odd: inputs.odd };
  const result = structuredClone(inputs);
  for (const part of PARTS)
    multiply(source[part], source[part].length / FEATURE_COUNT, fromMatrix(whitening[part]), result[part]);
  return result;
}

function atMean(weights: Matrix, { mean }: Whitening): number[] {
  return weights.mmul(Matrix.columnVector(mean)).to1DArray();
}

/** The layer that does to raw features what `layer` does to whitened ones. */
export function forRawInputs(layer: Layer, whitening: Whitening): Layer {
  const [even, odd] = PARTS.map((part) => toMatrix(layer[part]).mmul(whitening[part]));
  const shift = atMean(even, whitening);
  return {
    even: fromMatrix(even),
    odd: fromMatrix(odd),
    bias: layer.bias.map((bias, unit) => bias - shift[unit]),
  };
}

/** The inverse of `forRawInputs`. */
export function forWhitenedInputs(layer: Layer, whitening: Whitening): Layer {
  const [even, odd] = PARTS.map((part) => fromMatrix(toMatrix(layer[part]).mmul(inverse(whitening[part]))));
  const shift = atMean(toMatrix(layer.even), whitening);
  return { even, odd, bias: layer.bias.map((bias, unit) => bias + shift[unit]) };
}
