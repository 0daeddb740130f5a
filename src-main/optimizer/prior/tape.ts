import { mapValues, sum } from 'es-toolkit';
import { type Arena, type Curve, columnsOf, gradientOf, type Matrix } from './matrix.ts';

/** A matrix that multiplies rows from the right. The backward pass needs its transpose. */
export interface Weights {
  matrix: Matrix;
  transposed: Matrix;
}

export interface Layer extends Weights {
  bias: Matrix;
}

const SCALARS = { zero: 0, one: 1, tenth: 0.1, quarter: 0.25, four: 4 };
const WIDEST = 512;

/** Each stands for a matrix of any size that holds one number throughout. */
export type Scalars = Record<keyof typeof SCALARS, Matrix>;

export function scalarsIn(arena: Arena): Scalars {
  return mapValues(SCALARS, (value) => arena.row(new Float32Array(WIDEST).fill(value)));
}

/**
 * Arithmetic on a batch of rows that remembers how to go backwards (reverse-mode differentiation).
 * Training and the slopes along a shape both run that one backward pass.
 */
export class Tape {
  readonly arena: Arena;
  readonly rows: number;
  readonly scalars: Scalars;
  readonly #start: number;
  readonly #steps: (() => void)[] = [];

  constructor(arena: Arena, rows: number, scalars: Scalars) {
    this.arena = arena;
    this.rows = rows;
    this.scalars = scalars;
    this.#start = arena.used;
  }

  blank(columns: number): Matrix {
    return this.arena.allocate(this.rows, columns);
  }

  /** A blank matrix, then its parts of these widths. */
  sideBySide(widths: number[]): Matrix[] {
    const matrices = [this.blank(sum(widths))];
    let first = 0;
    for (const width of widths) {
      matrices.push(columnsOf(matrices[0], first, width));
      first += width;
    }
    return matrices;
  }

  /** Adds `gradient` times `factor` to the gradient of `source`. */
  #pass(source: Matrix, gradient: Matrix, factor: Matrix): void {
    if (source.isFixed) return;
    const total = gradientOf(source);
    this.arena.multiplyAdd(total, total, gradient, factor);
  }

  /** `onto + input weights`. */
  linear(
    input: Matrix,
    weights: Weights,
    onto = this.scalars.zero,
    out = this.blank(weights.matrix.columns),
  ): Matrix {
    const { arena } = this;
    const { matrix, transposed } = weights;
    this.#steps.push(() => {
      const [gradient, ofInput] = [gradientOf(out), gradientOf(input)];
      this.#pass(onto, gradient, this.scalars.one);
      if (!input.isFixed) arena.product(ofInput, ofInput, gradient, transposed);
      if (!matrix.isFixed) arena.product(gradientOf(matrix), gradientOf(matrix), input, gradient, true);
    });
    return arena.product(out, onto, input, matrix);
  }

  dense(input: Matrix, layer: Layer): Matrix {
    return this.linear(input, layer, layer.bias);
  }

  /** `onto + left right`, entry by entry. */
  times(left: Matrix, right: Matrix, onto = this.scalars.zero, out = this.blank(left.columns)): Matrix {
    this.#steps.push(() => {
      const gradient = gradientOf(out);
      this.#pass(onto, gradient, this.scalars.one);
      this.#pass(left, gradient, right);
      this.#pass(right, gradient, left);
    });
    return this.arena.multiplyAdd(out, onto, left, right);
  }

  plus(left: Matrix, right: Matrix, out?: Matrix): Matrix {
    return this.times(left, this.scalars.one, right, out);
  }

  copy(input: Matrix, out: Matrix): void {
    this.plus(input, this.scalars.zero, out);
  }

  /** Copies one row to every row. */
  repeat(row: Matrix, out: Matrix): void {
    this.copy({ ...row, rows: this.rows }, out);
  }

  apply(curve: Curve, input: Matrix, out = this.blank(input.columns)): Matrix {
    const slopes = this.blank(input.columns);
    this.#steps.push(() => this.#pass(input, gradientOf(out), slopes));
    return this.arena.apply(curve, out, slopes, input);
  }

  /** Within 4 of 0, so that nothing runs away outside the training range. */
  bounded(input: Matrix, out?: Matrix): Matrix {
    const { quarter, four, zero } = this.scalars;
    return this.times(this.apply('squash', this.times(input, quarter)), four, zero, out);
  }

  /** Rows come in pairs. Each gets its partner's entries. */
  swap(input: Matrix, out: Matrix): void {
    const half = (matrix: Matrix, first: number): Matrix => ({
      ...matrix,
      at: matrix.at + first * matrix.stride,
      rows: matrix.rows / 2,
      stride: 2 * matrix.stride,
    });
    this.copy(half(input, 0), half(out, 1));
    this.copy(half(input, 1), half(out, 0));
  }

  /** Copies column `from[n]` to column `to[n]`, as far as both lists go. */
  gather(input: Matrix, from: Int32Array, out: Matrix, to: Int32Array): Matrix {
    const { values, gradients } = this.arena;
    const [{ rows }, count] = [this, Math.min(from.length, to.length)];
    for (let row = 0, source = input.at, target = out.at; row < rows; row++) {
      for (let n = 0; n < count; n++) values[target + to[n]] = values[source + from[n]];
      source += input.stride;
      target += out.stride;
    }
    this.#steps.push(() => {
      for (let row = 0, source = input.at, target = out.at; row < rows; row++) {
        for (let n = 0; n < count; n++) gradients[source + from[n]] += gradients[target + to[n]];
        source += input.stride;
        target += out.stride;
      }
    });
    return out;
  }

  /** Carries the gradients that `seed` sets at the outputs back to the inputs, and adds to the weights' own. */
  backward(seed: () => void): void {
    this.arena.gradients.fill(0, this.#start, this.arena.used);
    seed();
    for (let step = this.#steps.length - 1; step >= 0; step--) this.#steps[step]();
  }
}
