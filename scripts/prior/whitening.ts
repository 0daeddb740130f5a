import { covariance, EigenvalueDecomposition, Matrix } from 'ml-matrix';
import type { Network } from '../../src-main/optimizer/prior/network.ts';
import { TERM_COUNT } from '../../src-main/optimizer/prior/thin-airfoil.ts';

/** Directions with less variance than this, after scaling, are not stretched to full size. */
const VARIANCE_FLOOR = 0.02;

/** Sets the layer that centres and decorrelates these shapes' terms, with the widest directions first. */
export function fitWhitening({ arena, whitening }: Network, shapes: ArrayLike<number>[]): void {
  const rows = shapes.flatMap((terms) =>
    [0, TERM_COUNT].map((from) => Array.from(terms).slice(from, from + TERM_COUNT)),
  );
  const terms = new Matrix(rows);
  const scatter = covariance(terms);
  const scale = Matrix.diag(scatter.diag().map((variance) => variance ** -0.5));
  const { eigenvectorMatrix, realEigenvalues } = new EigenvalueDecomposition(
    scale.mmul(scatter).mmul(scale),
    {
      assumeSymmetric: true,
    },
  );
  const stretch = Matrix.diag(realEigenvalues.map((variance) => (variance + VARIANCE_FLOOR) ** -0.5));
  const weights = scale.mmul(eigenvectorMatrix).mmul(stretch).flipRows();
  arena.entries(whitening.matrix).set(weights.to1DArray());
  arena.entries(whitening.bias).set(Matrix.rowVector(terms.mean('column')).mmul(weights).neg().to1DArray());
}
