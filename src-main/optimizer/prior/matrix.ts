import { readFileSync } from 'node:fs';
import { once } from 'es-toolkit';
import { bundledPath } from '../../paths.ts';

/** Assembled from `scripts/prior/kernel.ts`. */
export const KERNEL_FILE: string = bundledPath('resources', 'prior', 'kernel.wasm');

/** Rows of floats in an arena. With a stride of 0, one row stands for as many as are needed. */
export interface Matrix {
  at: number;
  rows: number;
  columns: number;
  stride: number;
  /** No gradient is taken with respect to it. */
  isFixed: boolean;
}

/**
 * `activate` is shaped like SiLU and `squash` like tanh, each without its costly exponential.
 * `inverseRoot` is 1 / sqrt(x).
 */
export type Curve = 'activate' | 'squash' | 'inverseRoot';
type Kernel = Record<Curve | 'product' | 'multiplyAdd', (...sizes: number[]) => void>;

/** The part of the global that Node's types leave out. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (pages: { initial: number; maximum: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Kernel };
};

const BYTES = Float32Array.BYTES_PER_ELEMENT;
const PAGE = 65536;
/** In floats. Memory that is never touched costs nothing. */
const CAPACITY = 3_000_000;
const kernelModule = once(() => new WebAssembly.Module(readFileSync(KERNEL_FILE)));

export function columnsOf({ at, rows, stride, isFixed }: Matrix, from: number, columns: number): Matrix {
  return { at: at + from, rows, columns, stride, isFixed };
}

export function gradientOf({ at, rows, columns, stride }: Matrix): Matrix {
  return { at: at + CAPACITY, rows, columns, stride, isFixed: true };
}

/** Memory for matrices and their gradients, and arithmetic on them. A row's result depends on no other row. */
export class Arena {
  readonly values: Float32Array;
  /** At the same places as the values. */
  readonly gradients: Float32Array;
  readonly #memory: Float32Array;
  readonly #kernel: Kernel;
  /** Where the next matrix goes. Setting it back frees what lies beyond. */
  used = 0;

  constructor() {
    const pages = Math.ceil((2 * CAPACITY * BYTES) / PAGE);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.#kernel = new WebAssembly.Instance(kernelModule(), { arena: { memory } }).exports;
    this.#memory = new Float32Array(memory.buffer);
    this.values = this.#memory.subarray(0, CAPACITY);
    this.gradients = this.#memory.subarray(CAPACITY);
  }

  /** Its entries are whatever was there before. */
  allocate(rows: number, columns: number, isFixed = false): Matrix {
    const at = this.used;
    this.used += rows * columns;
    if (this.used > CAPACITY) throw new Error("The prior's memory is full.");
    return { at, rows, columns, stride: rows === 1 ? 0 : columns, isFixed };
  }

  constant(rows: number, columns: number, entry: (row: number, column: number) => number): Matrix {
    const matrix = this.allocate(rows, columns, true);
    for (let row = 0, at = matrix.at; row < rows; row++)
      for (let column = 0; column < columns; column++) this.values[at++] = entry(row, column);
    return matrix;
  }

  row(values: ArrayLike<number>): Matrix {
    const matrix = this.allocate(1, values.length, true);
    this.values.set(values, matrix.at);
    return matrix;
  }

  /** Of a whole matrix, not of some of its columns. */
  entries({ at, rows, columns }: Matrix): Float32Array {
    return this.#memory.subarray(at, at + rows * columns);
  }

  transpose(out: Matrix, { at, rows, columns, stride }: Matrix): Matrix {
    const memory = this.#memory;
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++)
        memory[out.at + column * out.stride + row] = memory[at + row * stride + column];
    return out;
  }

  /** `out = onto + left right`, or with `left` transposed. `out` has rows in fours and columns in eights. */
  product(out: Matrix, onto: Matrix, left: Matrix, right: Matrix, isTransposed = false): Matrix {
    const step = BYTES * (isTransposed ? left.stride : 1);
    this.#kernel.product(
      out.rows,
      BYTES * out.columns,
      BYTES * out.at,
      BYTES * out.stride,
      BYTES * onto.at,
      BYTES * onto.stride,
      BYTES * left.at,
      BYTES * (isTransposed ? 1 : left.stride),
      BYTES * right.at,
      BYTES * right.stride,
      step,
      step * right.rows,
    );
    return out;
  }

  /** `out = onto + left right`, entry by entry, over the rows of `left`. Columns come in fours. */
  multiplyAdd(out: Matrix, onto: Matrix, left: Matrix, right: Matrix): Matrix {
    this.#kernel.multiplyAdd(
      left.rows,
      BYTES * left.columns,
      BYTES * out.at,
      BYTES * out.stride,
      BYTES * onto.at,
      BYTES * onto.stride,
      BYTES * left.at,
      BYTES * left.stride,
      BYTES * right.at,
      BYTES * right.stride,
    );
    return out;
  }

  apply(curve: Curve, out: Matrix, slopes: Matrix, input: Matrix): Matrix {
    this.#kernel[curve](
      input.rows,
      BYTES * input.columns,
      BYTES * out.at,
      BYTES * out.stride,
      BYTES * slopes.at,
      BYTES * slopes.stride,
      BYTES * input.at,
      BYTES * input.stride,
    );
    return out;
  }
}
