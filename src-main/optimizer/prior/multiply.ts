/** A row-major matrix of weights with a row for each output. The number of outputs is a multiple of 4. */
export interface Weights {
  values: Float64Array;
  inputs: number;
  outputs: number;
}

/**
 * `out = rows x weights^T`. Sums are held in registers, which is several times faster than ml-matrix,
 * and every path adds in the same order.
 */
export function multiply(rows: Float64Array, count: number, weights: Weights, out: Float64Array): void {
  const blocked = count - (count % 4);
  for (let row = 0; row < blocked; row += 4) multiplyFourRows(rows, row, weights, out);
  for (let row = blocked; row < count; row++) multiplyRow(rows, row, weights, out);
}

function multiplyRow(rows: Float64Array, row: number, weights: Weights, out: Float64Array): void {
  const { values, inputs, outputs } = weights;
  for (let output = 0; output < outputs; output += 4) {
    let a = 0;
    let b = 0;
    let c = 0;
    let d = 0;
    for (let from = row * inputs, end = from + inputs, at = output * inputs; from < end; from++, at++) {
      const value = rows[from];
      a += value * values[at];
      b += value * values[at + inputs];
      c += value * values[at + 2 * inputs];
      d += value * values[at + 3 * inputs];
    }
    const to = row * outputs + output;
    out[to] = a;
    out[to + 1] = b;
    out[to + 2] = c;
    out[to + 3] = d;
  }
}

function multiplyFourRows(rows: Float64Array, row: number, weights: Weights, out: Float64Array): void {
  const { values, inputs, outputs } = weights;
  for (let output = 0; output < outputs; output += 2) {
    let a0 = 0;
    let a1 = 0;
    let b0 = 0;
    let b1 = 0;
    let c0 = 0;
    let c1 = 0;
    let d0 = 0;
    let d1 = 0;
    for (let from = row * inputs, end = from + inputs, at = output * inputs; from < end; from++, at++) {
      const first = values[at];
      const second = values[at + inputs];
      const a = rows[from];
      const b = rows[from + inputs];
      const c = rows[from + 2 * inputs];
      const d = rows[from + 3 * inputs];
      a0 += a * first;
      a1 += a * second;
      b0 += b * first;
      b1 += b * second;
      c0 += c * first;
      c1 += c * second;
      d0 += d * first;
      d1 += d * second;
    }
    const to = row * outputs + output;
    out[to] = a0;
    out[to + 1] = a1;
    out[to + outputs] = b0;
    out[to + outputs + 1] = b1;
    out[to + 2 * outputs] = c0;
    out[to + 2 * outputs + 1] = c1;
    out[to + 3 * outputs] = d0;
    out[to + 3 * outputs + 1] = d1;
  }
}
