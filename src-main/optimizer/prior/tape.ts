import { type Arena, type Curve, gradientOf, type Matrix } from './matrix.ts';

/** A matrix that multiplies rows from the right. The backward pass needs its transpose. */
export interface Weights {
  matrix: Matrix;
  transposed: Matrix;
}

/** Rows as wide as any matrix. */
export interface Identities {
  zeros: Matrix;
  ones: Matrix;
}

/**
 * Arithmetic on a batch of rows that remembers how to go backwards (reverse-mode differentiation).
 * Training and the slopes along a shape both run that one backward pass.
 */
export class Tape {
  readonly arena: Arena;
  readonly rows: number;
  readonly #zeros: Matrix;
  readonly #ones: Matrix;
  readonly #start: number;
  readonly #steps: (() => void)[] = [];

  constructor(arena: Arena, rows: number, { zeros, ones }: Identities) {
    this.arena = arena;
    this.rows = rows;
    this.#zeros = zeros;
    this.#ones = ones;
    this.#start = arena.used;
  }

  blank(columns: number, isFixed = false): Matrix {
    return this.arena.allocate(this.rows, columns, isFixed);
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
    onto = this.#zeros,
    out = this.blank(weights.matrix.columns),
  ): Matrix {
    const { arena } = this;
    const { matrix, transposed } = weights;
    this.#steps.push(() => {
      const [gradient, ofInput] = [gradientOf(out), gradientOf(input)];
      this.#pass(onto, gradient, this.#ones);
      if (!input.isFixed) arena.product(ofInput, ofInput, gradient, transposed);
      if (!matrix.isFixed) arena.product(gradientOf(matrix), gradientOf(matrix), input, gradient, true);
    });
    return arena.product(out, onto, input, matrix);
  }

  /** `onto + left right`, entry by entry. */
  times(left: Matrix, right: Matrix, onto = this.#zeros, out = this.blank(left.columns)): Matrix {
    this.#steps.push(() => {
      const gradient = gradientOf(out);
      this.#pass(onto, gradient, this.#ones);
      this.#pass(left, gradient, right);
      this.#pass(right, gradient, left);
    });
    return this.arena.multiplyAdd(out, onto, left, right);
  }

  copy(input: Matrix, out: Matrix): Matrix {
    return this.times(input, this.#ones, this.#zeros, out);
  }

  apply(curve: Curve, input: Matrix, out = this.blank(input.columns)): Matrix {
    const slopes = this.blank(input.columns);
    this.#steps.push(() => this.#pass(input, gradientOf(out), slopes));
    return this.arena.apply(curve, out, slopes, input);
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

  /** Copies column `from[n]` to column `to[n]`. */
  gather(input: Matrix, from: Int32Array, out: Matrix, to: Int32Array): Matrix {
    const { values, gradients } = this.arena;
    const [{ rows }, count] = [this, from.length];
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
