import { Matrix as Dense, EigenvalueDecomposition } from 'ml-matrix';
import type { Arena, Matrix } from '../../src-main/optimizer/prior/matrix.ts';

const MOMENTUM = 0.95;
const MEMORY = 0.99;
/** In steps: how often gradients are noted, and the longest that axes are kept. They change most at first. */
const AXES = { note: 4, refresh: 240, memory: 0.985 };

/** Adam (Kingma and Ba, 2015): turns each gradient into a direction of about unit size. */
export class Adam {
  readonly mean: Float32Array;
  readonly #square: Float32Array;
  #steps = 0;

  constructor(size: number) {
    this.mean = new Float32Array(size);
    this.#square = new Float32Array(size);
  }

  /** Overwrites the gradient with the direction. */
  direct(gradient: Float32Array): Float32Array {
    this.#steps++;
    const scale = Math.sqrt(1 - MEMORY ** this.#steps) / (1 - MOMENTUM ** this.#steps);
    const [means, squares] = [this.mean, this.#square];
    for (let at = 0; at < gradient.length; at++) {
      const slope = gradient[at];
      const mean = MOMENTUM * means[at] + (1 - MOMENTUM) * slope;
      const square = MEMORY * squares[at] + (1 - MEMORY) * slope * slope;
      means[at] = mean;
      squares[at] = square;
      gradient[at] = (scale * mean) / (Math.sqrt(square) + 1e-8);
    }
    return gradient;
  }
}

/** The principal axes of the gradients along one side of a matrix. */
class Axes {
  readonly #arena: Arena;
  readonly #scatter: Matrix;
  /** One axis to a column, and one to a row. */
  readonly columns: Matrix;
  readonly rows: Matrix;

  constructor(arena: Arena, size: number) {
    this.#arena = arena;
    this.#scatter = arena.constant(size, size, () => 0);
    this.columns = arena.constant(size, size, (row, column) => Number(row === column));
    this.rows = arena.constant(size, size, (row, column) => Number(row === column));
  }

  /** Each row of the gradient is one observation. */
  note(gradient: Matrix): void {
    const scatter = this.#arena.entries(this.#scatter);
    for (let at = 0; at < scatter.length; at++) scatter[at] *= AXES.memory;
    this.#arena.product(this.#scatter, this.#scatter, gradient, gradient, true);
  }

  refresh(): void {
    const { rows } = this.#scatter;
    const scatter = Dense.from1DArray(rows, rows, Array.from(this.#arena.entries(this.#scatter)));
    const { eigenvectorMatrix } = new EigenvalueDecomposition(scatter, { assumeSymmetric: true });
    this.#arena.entries(this.columns).set(eigenvectorMatrix.to1DArray());
    this.#arena.transpose(this.rows, this.columns);
  }
}

/** SOAP (Vyas and others, 2024): Adam along the principal axes of a matrix's gradients. */
export class Soap {
  readonly #arena: Arena;
  readonly #zeros: Matrix;
  readonly #adam: Adam;
  readonly #inputs: Axes;
  readonly #outputs: Axes;
  readonly #half: Matrix;
  readonly #momentum: Matrix;
  readonly #transposed: Matrix;
  #steps = 0;
  #nextRefresh = 1;

  constructor(arena: Arena, zeros: Matrix, { rows, columns }: Matrix) {
    this.#arena = arena;
    this.#zeros = zeros;
    this.#adam = new Adam(rows * columns);
    this.#inputs = new Axes(arena, rows);
    this.#outputs = new Axes(arena, columns);
    this.#half = arena.allocate(rows, columns);
    this.#momentum = arena.allocate(rows, columns);
    this.#transposed = arena.allocate(columns, rows);
  }

  /** In place: onto the axes, or back from them. */
  #turn(matrix: Matrix, way: 'onto' | 'back'): Float32Array {
    const [left, right] =
      way === 'onto'
        ? [this.#inputs.rows, this.#outputs.columns]
        : [this.#inputs.columns, this.#outputs.rows];
    this.#arena.product(this.#half, this.#zeros, left, matrix);
    return this.#arena.entries(this.#arena.product(matrix, this.#zeros, this.#half, right));
  }

  /** Overwrites the gradient with the direction. */
  direct(gradient: Matrix): Float32Array {
    if (this.#steps++ % AXES.note === 0) {
      this.#outputs.note(gradient);
      this.#inputs.note(this.#arena.transpose(this.#transposed, gradient));
    }
    if (this.#steps === this.#nextRefresh) {
      this.#nextRefresh += Math.min(AXES.refresh, 10 + this.#steps);
      this.#arena.entries(this.#momentum).set(this.#adam.mean);
      this.#turn(this.#momentum, 'back');
      this.#inputs.refresh();
      this.#outputs.refresh();
      this.#adam.mean.set(this.#turn(this.#momentum, 'onto'));
    }
    this.#adam.direct(this.#turn(gradient, 'onto'));
    return this.#turn(gradient, 'back');
  }
}
