import { EigenvalueDecomposition } from 'ml-matrix';
import type { Weights } from '../../src-main/optimizer/prior/multiply.ts';
import { fromMatrix, timesTransposed, toMatrix, transposed, zeros } from './matrices.ts';

const MOMENTUM = 0.95;
const MEMORY = 0.99;
/** Axes are found again after this many steps. */
const REFRESH = 40;

/** Adam (Kingma and Ba, 2015): turns each gradient into a direction of about unit size. */
export class Adam {
  readonly mean: Float64Array;
  readonly #square: Float64Array;
  #steps = 0;

  constructor(size: number) {
    this.mean = new Float64Array(size);
    this.#square = new Float64Array(size);
  }

  /** Overwrites the gradient with the direction. */
  direct(gradient: Float64Array): Float64Array {
    this.#steps++;
    const scale = Math.sqrt(1 - MEMORY ** this.#steps) / (1 - MOMENTUM ** this.#steps);
    const [mean, square] = [this.mean, this.#square];
    for (let at = 0; at < gradient.length; at++) {
      mean[at] += (1 - MOMENTUM) * (gradient[at] - mean[at]);
      square[at] += (1 - MEMORY) * (gradient[at] * gradient[at] - square[at]);
      gradient[at] = (scale * mean[at]) / (Math.sqrt(square[at]) + 1e-8);
    }
    return gradient;
  }
}

/** The principal axes of the gradients along one side of a matrix. */
class Axes {
  readonly #scatter: Weights;
  /** One axis to a row, and the inverse of that. */
  onto: Weights;
  back: Weights;

  constructor(size: number) {
    this.#scatter = this.onto = this.back = zeros(size, size);
  }

  note(gradient: Weights): void {
    const scatter = this.#scatter.values;
    const seen = timesTransposed(gradient, gradient).values;
    for (let at = 0; at < seen.length; at++) scatter[at] += 0.04 * (seen[at] - scatter[at]);
  }

  refresh(): void {
    const { eigenvectorMatrix } = new EigenvalueDecomposition(toMatrix(this.#scatter), {
      assumeSymmetric: true,
    });
    this.back = fromMatrix(eigenvectorMatrix);
    this.onto = transposed(this.back);
  }
}

/** `left x matrix x right^T`. */
function turned(left: Weights, matrix: Weights, right: Weights): Weights {
  return timesTransposed(left, timesTransposed(right, matrix));
}

/** SOAP (Vyas and others, 2024): Adam along the principal axes of a matrix's gradients. */
export class Soap {
  readonly #adam: Adam;
  readonly #rows: Axes;
  readonly #columns: Axes;
  #steps = 0;

  constructor({ inputs, outputs }: Weights) {
    this.#adam = new Adam(inputs * outputs);
    this.#rows = new Axes(outputs);
    this.#columns = new Axes(inputs);
  }

  direct(gradient: Weights): Float64Array {
    const [rows, columns] = [this.#rows, this.#columns];
    if (this.#steps % 2 === 0) {
      rows.note(gradient);
      columns.note(transposed(gradient));
    }
    if (this.#steps++ % REFRESH === 0) {
      const momentum = turned(rows.back, { ...gradient, values: this.#adam.mean }, columns.back);
      rows.refresh();
      columns.refresh();
      this.#adam.mean.set(turned(rows.onto, momentum, columns.onto).values);
    }
    const aligned = turned(rows.onto, gradient, columns.onto);
    this.#adam.direct(aligned.values);
    return turned(rows.back, aligned, columns.back).values;
  }
}
