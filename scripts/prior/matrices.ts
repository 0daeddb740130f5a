import { Matrix } from 'ml-matrix';
import { multiply, type Weights } from '../../src-main/optimizer/prior/multiply.ts';

export const PARTS = ['even', 'odd'] as const;

export function zeros(outputs: number, inputs: number): Weights {
  return { values: new Float64Array(outputs * inputs), inputs, outputs };
}

export function transposeInto(values: Float64Array, into: Weights): Weights {
  const { inputs, outputs, values: out } = into;
  for (let row = 0, at = 0; row < inputs; row++)
    for (let column = 0; column < outputs; column++, at++) out[column * inputs + row] = values[at];
  return into;
}

export function transposed({ values, inputs, outputs }: Weights): Weights {
  return transposeInto(values, zeros(inputs, outputs));
}

/** `left x right^T`. */
export function timesTransposed(
  left: Weights,
  right: Weights,
  into = zeros(left.outputs, right.outputs),
): Weights {
  multiply(left.values, left.outputs, right, into.values);
  return into;
}

export function toMatrix({ values, inputs, outputs }: Weights): Matrix {
  return Matrix.from1DArray(outputs, inputs, values);
}

export function fromMatrix(matrix: Matrix): Weights {
  return { values: new Float64Array(matrix.to1DArray()), inputs: matrix.columns, outputs: matrix.rows };
}
