import { factorize, solveUpper } from './cholesky.ts';
import { addScaled, dot } from './vector.ts';

/** What a unit more of one multiplier does while the active constraints stay met. */
export interface Response {
  /** How the solution moves. */
  motion: Float64Array;
  /** How much its own constraint rises; 0 when that depends on the active ones. */
  rise: number;
  /** How much each active multiplier falls. */
  falls: Float64Array;
}

const DEPENDENT = 1e-20;

/** Goldfarb and Idnani's (1983) factors: J Jᵀ is the inverse Hessian, and Jᵀ N = R for the active normals N. */
export class ActiveSet {
  /** The columns of J. */
  readonly #basis: Float64Array[];
  /** The columns of R, one for each active constraint. */
  readonly #triangle: Float64Array[] = [];

  constructor(hessian: Float64Array, size: number) {
    const factor = hessian.slice();
    if (!factorize(factor, size)) throw new Error("A quadratic program's Hessian is not positive definite.");
    this.#basis = Array.from({ length: size }, (_, axis) => new Float64Array(size).fill(1, axis, axis + 1));
    for (const column of this.#basis) solveUpper(factor, column);
  }

  responseTo(normal: Float64Array): Response {
    const count = this.#triangle.length;
    const parts = this.#inBasis(normal);
    const motion = new Float64Array(normal.length);
    const free = parts.subarray(count);
    const rise = dot(free, free) > DEPENDENT * dot(parts, parts) ? dot(free, free) : 0;
    for (let k = count; rise > 0 && k < parts.length; k++) addScaled(motion, parts[k], this.#basis[k]);
    for (let k = count - 1; k >= 0; k--) {
      parts[k] /= this.#triangle[k][k];
      for (let row = 0; row < k; row++) parts[row] -= parts[k] * this.#triangle[k][row];
    }
    return { motion, rise, falls: parts };
  }

  add(normal: Float64Array): void {
    const place = this.#triangle.push(this.#inBasis(normal)) - 1;
    for (let row = normal.length - 1; row > place; row--) this.#eliminate(row, place);
  }

  drop(place: number): void {
    this.#triangle.splice(place, 1);
    for (let column = place; column < this.#triangle.length; column++) this.#eliminate(column + 1, column);
  }

  #inBasis(normal: Float64Array): Float64Array {
    const parts = new Float64Array(normal.length);
    for (let k = 0; k < parts.length; k++) parts[k] = dot(this.#basis[k], normal);
    return parts;
  }

  /** Zeroes an entry of R against the one above it, by a Givens rotation. */
  #eliminate(row: number, column: number): void {
    const [above, entry] = [this.#triangle[column][row - 1], this.#triangle[column][row]];
    if (entry * entry === 0) return;
    const length = Math.sqrt(above * above + entry * entry);
    const [cos, sin] = [above / length, entry / length];
    for (let later = column; later < this.#triangle.length; later++)
      rotate(cos, sin, this.#triangle[later], row - 1, this.#triangle[later], row);
    const [first, second] = [this.#basis[row - 1], this.#basis[row]];
    for (let k = 0; k < first.length; k++) rotate(cos, sin, first, k, second, k);
  }
}

function rotate(
  cos: number,
  sin: number,
  first: Float64Array,
  i: number,
  second: Float64Array,
  j: number,
): void {
  const turned = cos * first[i] + sin * second[j];
  second[j] = cos * second[j] - sin * first[i];
  first[i] = turned;
}
