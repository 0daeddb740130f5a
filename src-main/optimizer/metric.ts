import { pairs, range, sum } from 'd3-array';
import { SIDES, STATIONS } from '../../src-shared/airfoil/section.ts';
import { factorize, invert, solveLower, solveUpper } from '../../src-shared/numerics/cholesky.ts';
import { jacobian } from '../../src-shared/numerics/jacobian.ts';
import { addScaled, diagonal } from '../../src-shared/numerics/vector.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { TUNING } from './tuning.ts';

/**
 * How far apart the designs of the unit cube are. Most variables count by the share of their bounds. A free form's
 * bounds hold any section, and large changes of its weights can nearly cancel, so those count by their usual range
 * and by what they do to the surfaces' slopes and to the roughness. Matrices are flat and row-major.
 */
export class Metric {
  /** On each axis, how many usual ranges the cube spans. */
  readonly zoom: Float64Array;
  readonly matrix: Float64Array;
  /** Of each of the `coordinates`. */
  readonly gradients: Float64Array[];
  readonly #factor: Float64Array;
  /** Null where the cube's own coordinates serve. */
  readonly #middle: Float64Array | null;
  readonly #coupling: Float64Array;
  readonly #coupledSds: Float64Array;

  /** `home` is in the cube. */
  constructor(designs: DesignSpace, home: Float64Array) {
    const { variables, designerAxes, stiffness } = designs;
    const size = variables.length;
    const isWeight = variables.map((axis) => !designerAxes.includes(axis));
    this.zoom = Float64Array.from(variables, ({ min, max }, axis) =>
      isWeight[axis] ? Math.max(1, (max - min) / TUNING.metric.usualRange) : 1,
    );
    this.#middle = isWeight.includes(true) ? home.map((place, axis) => (isWeight[axis] ? place : 0.5)) : null;

    const { own, slopes, roughness } = TUNING.metric;
    this.matrix = diagonal(this.zoom.map((zoom, axis) => zoom ** 2 * (isWeight[axis] ? own : 1)));
    const add = (share: number, part: Float64Array): void => {
      const usual =
        sum(this.zoom, (zoom, axis) => part[axis * (size + 1)] / zoom ** 2) / sum(isWeight, Number);
      addScaled(this.matrix, share / usual, part);
    };
    if (this.#middle) {
      add(slopes, ofSlopes(designs, home));
      add(roughness, ofRoughness(designs, home));
    }
    this.#factor = factorOf(this.matrix, size);
    this.gradients = range(size).map((axis) =>
      home.map((_, row) => (row < axis ? 0 : this.#factor[row * size + axis])),
    );
    this.#coupling = factorOf(stiffness, size);
    const covariance = this.#coupling.slice();
    invert(covariance, size);
    this.#coupledSds = home.map((_, axis) => Math.sqrt(covariance[axis * (size + 1)]));
  }

  /** Coordinates in which distances are plain ones, with the baseline or the middle at 0.5. */
  coordinates(unit: Float64Array): Float64Array {
    if (!this.#middle) return unit;
    const found = new Float64Array(unit.length).fill(0.5);
    for (let row = 0; row < unit.length; row++) {
      const move = unit[row] - this.#middle[row];
      for (let axis = 0; axis <= row; axis++) found[axis] += this.#factor[row * unit.length + axis] * move;
    }
    return found;
  }

  /** The most that a value with this gradient rises over a unit of distance. */
  steepness(gradient: Float64Array): number {
    return Math.sqrt(solveLower(this.#factor, gradient.slice()));
  }

  /** A move in the cube from independent draws, in usual ranges. Neighbouring weights move together, so that it is fair. */
  move(draws: Float64Array): Float64Array {
    const coupled = draws.slice();
    solveUpper(this.#coupling, coupled);
    return coupled.map((draw, axis) => draw / this.#coupledSds[axis] / this.zoom[axis]);
  }
}

function factorOf(matrix: Float64Array, size: number): Float64Array {
  const factor = matrix.slice();
  factorize(factor, size);
  return factor;
}

/** Of what is linear in a free form's weights. */
function slopesOf(
  { variables }: DesignSpace,
  home: Float64Array,
  read: (design: Design) => number[],
): Float64Array[] {
  const at = (unit: Float64Array): number[] =>
    read(
      Object.fromEntries(variables.map(({ name, min, max }, axis) => [name, min + unit[axis] * (max - min)])),
    );
  return jacobian(at, home, at(home), () => 1e-3);
}

function ofSlopes(designs: DesignSpace, home: Float64Array): Float64Array {
  const rises = slopesOf(designs, home, (design) => {
    const surfaces = designs.surfaces(design);
    return SIDES.flatMap((side) =>
      pairs(STATIONS).map(
        ([from, to], place) => (surfaces[side][place + 1] - surfaces[side][place]) / Math.sqrt(to - from),
      ),
    );
  });
  const size = home.length;
  return Float64Array.from(range(size ** 2), (at) =>
    sum(rises, (rise) => rise[at % size] * rise[Math.floor(at / size)]),
  );
}

function ofRoughness(designs: DesignSpace, home: Float64Array): Float64Array {
  const rows = slopesOf(designs, home, (design) => {
    const gradient = designs.roughness(design).gradient();
    return designs.variables.map(({ min, max }, axis) => (max - min) * gradient[axis]);
  });
  return Float64Array.from(rows.flatMap((row) => [...row]));
}
