import { dot } from '../gp/cholesky.ts';

/** A limit taken as linear: `normal` · point ≥ `offset`, with a normal of unit length. */
export interface Cut {
  normal: Float64Array;
  offset: number;
}

/** Bounds on each axis of the unit cube. */
export interface Box {
  low: Float64Array;
  high: Float64Array;
}

/** How far inside a cut to aim, since the true boundary is curved. */
const INSET = 1e-3;
const MOST_SWEEPS = 100;

/** The quadratic model behind a quasi-Newton climb: an estimate of the inverse of the negated Hessian. */
export class Curvature {
  readonly #inverse: Float64Array[];

  /** It begins as a multiple of the identity. */
  constructor(size: number, multiple: number) {
    this.#inverse = Array.from({ length: size }, (_, row) =>
      new Float64Array(size).fill(multiple, row, row + 1),
    );
  }

  /** The BFGS update (Nocedal and Wright, 2006, equation 6.17), from a move and the gradient's fall over it. */
  learn(moved: Float64Array, fall: Float64Array): void {
    const curvature = dot(moved, fall);
    if (!(curvature > 1e-3 * Math.sqrt(dot(moved, moved) * dot(fall, fall)))) {
      // The slope did not ease, so the next move can be bolder.
      for (const row of this.#inverse) addTo(row, 0.5, row);
      return;
    }
    const pulled = this.times(fall);
    const gain = 1 + dot(fall, pulled) / curvature;
    for (const [axis, row] of this.#inverse.entries()) {
      addTo(row, (gain * moved[axis] - pulled[axis]) / curvature, moved);
      addTo(row, -moved[axis] / curvature, pulled);
    }
  }

  times(vector: Float64Array): Float64Array {
    const product = new Float64Array(vector.length);
    for (let row = 0; row < product.length; row++) product[row] = dot(this.#inverse[row], vector);
    return product;
  }

  /** The model's peak within a box and some cuts, by Hildreth's (1957) ascent on their multipliers. */
  peak(from: Float64Array, gradient: Float64Array, { low, high }: Box, cuts: Cut[]): Float64Array {
    const point = this.times(gradient);
    addTo(point, 1, from);
    const walls = cuts.map(({ normal, offset }) => {
      const push = this.times(normal);
      // A cut of a boundary that bends away may shut out `from`, which is known to be inside.
      const level = Math.min(offset, dot(normal, from)) + INSET;
      return { normal, push, level, give: dot(normal, push), force: 0 };
    });
    const forces = new Float64Array(point.length);
    for (let sweep = 0, unrest = INSET; sweep < MOST_SWEEPS && unrest > INSET / 4; sweep++) {
      unrest = 0;
      for (const wall of walls) {
        const added = Math.max(-wall.force, (wall.level - dot(wall.normal, point)) / wall.give);
        addTo(point, added, wall.push);
        wall.force += added;
        unrest += Math.abs(added) * wall.give;
      }
      for (let axis = 0; axis < point.length; axis++) {
        const push = this.#inverse[axis];
        const free = point[axis] - forces[axis] * push[axis];
        const added = (Math.min(high[axis], Math.max(low[axis], free)) - free) / push[axis] - forces[axis];
        addTo(point, added, push);
        forces[axis] += added;
        unrest += Math.abs(added) * push[axis];
      }
    }
    return point.map((value, axis) => Math.min(high[axis], Math.max(low[axis], value)));
  }
}

function addTo(target: Float64Array, factor: number, other: Float64Array): void {
  if (factor === 0) return;
  for (let axis = 0; axis < target.length; axis++) target[axis] += factor * other[axis];
}
