import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Condition } from '../../src-shared/flow.ts';
import type { Prediction } from '../../src-shared/measures/prediction.ts';
import { addScaled } from '../../src-shared/numerics/vector.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { Slopes } from './prior/contract.ts';
import { priorSlopes } from './prior-slopes.ts';
import type { SearchSpace } from './search-space.ts';

/** Long enough to stand clear of the noise of the prior, which computes in single precision. */
const DIFFERENCE = 1e-3;

/** A short step along one continuous axis. */
interface Probe {
  shift: number;
  x: DesignVector;
}

/** A design as a point of the unit cube. What is costly to know of it is worked out once, on demand. */
export class DesignVector {
  readonly unit: Float64Array;
  readonly #space: SearchSpace;
  #coordinates: Float64Array | undefined;
  #design: Design | undefined;
  #key: string | undefined;
  #admitted: boolean | undefined;
  #measures: Record<string, number> | undefined;
  #conditions: Condition[] | undefined;
  #predictions: Prediction[] | undefined;
  #surfaces: Surfaces | undefined;
  #slopes: Slopes[][] | undefined;
  readonly #probes: Probe[] = [];

  constructor(space: SearchSpace, unit: Float64Array, design?: Design) {
    this.#space = space;
    this.unit = unit;
    this.#design = design;
  }

  /** In the space's metric. */
  get coordinates(): Float64Array {
    this.#coordinates ??= this.#space.metric.coordinates(this.unit);
    return this.#coordinates;
  }

  /** How many of the first axes are a free form's weights. */
  get weightCount(): number {
    return this.#space.directions.length;
  }

  get design(): Design {
    this.#design ??= this.#space.designAt(this.unit);
    return this.#design;
  }

  get key(): string {
    this.#key ??= this.#space.designs.key(this.design);
    return this.#key;
  }

  /** Whether it meets the geometric limits. */
  get admitted(): boolean {
    this.#admitted ??= this.#space.designs.admits(this.design);
    return this.#admitted;
  }

  get measures(): Record<string, number> {
    this.#measures ??= this.#space.designs.measure(this.design);
    return this.#measures;
  }

  get conditions(): Condition[] {
    this.#conditions ??= this.#space.designs.conditions(this.design);
    return this.#conditions;
  }

  get surfaces(): Surfaces {
    this.#surfaces ??= this.#space.designs.surfaces(this.design);
    return this.#surfaces;
  }

  /** The prior's, one for each operating point. */
  get predictions(): Prediction[] {
    const { prior, wanted } = this.#space;
    this.#predictions ??= prior().predict(this.surfaces, this.conditions, wanted);
    return this.#predictions;
  }

  /** Of those predictions, by point and sample. */
  get slopes(): Slopes[][] {
    this.#slopes ??= priorSlopes(this.#space, this);
    return this.#slopes;
  }

  /**
   * The gradient of each value that `read` gives, by one-sided differences along the axes from `first` on; 0 along
   * the others, and along a stepped one. Every call shares the same probes.
   */
  gradients(read: (x: DesignVector) => number[], first = 0): Float64Array[] {
    const here = read(this);
    const gradients = here.map(() => new Float64Array(this.unit.length));
    for (let axis = first; here.length > 0 && axis < this.unit.length; axis++) {
      if (this.#space.steps[axis] > 0) continue;
      this.#probes[axis] ??= this.#probe(axis);
      const { shift, x } = this.#probes[axis];
      for (const [row, value] of read(x).entries()) gradients[row][axis] = (value - here[row]) / shift;
    }
    return gradients;
  }

  #probe(axis: number): Probe {
    const { name, min, max } = this.#space.designs.variables[axis];
    const shift = this.unit[axis] > 1 - DIFFERENCE ? -DIFFERENCE : DIFFERENCE;
    const design = { ...this.design, [name]: this.design[name] + shift * (max - min) };
    return { shift, x: new DesignVector(this.#space, this.unit.with(axis, this.unit[axis] + shift), design) };
  }
}

export function squaredDistance(first: DesignVector, second: DesignVector): number {
  const [from, to] = [first.coordinates, second.coordinates];
  let sum = 0;
  for (let axis = 0; axis < from.length; axis++) sum += (from[axis] - to[axis]) ** 2;
  return sum;
}

/** 0 in the middle of the usual ranges, and 1 in their corners and beyond. */
export function rimOf({ coordinates }: DesignVector): number {
  let squared = 0;
  for (let axis = 0; axis < coordinates.length; axis++)
    squared += Math.min(1, (2 * coordinates[axis] - 1) ** 2);
  return squared / Math.max(1, coordinates.length);
}

export function rimGradient({ metric }: SearchSpace, { coordinates }: DesignVector): Float64Array {
  return coordinates.reduce<Float64Array>((gradient, place, axis) => {
    const slope = Math.abs(2 * place - 1) < 1 ? (4 * (2 * place - 1)) / coordinates.length : 0;
    return addScaled(gradient, slope, metric.gradients[axis]);
  }, new Float64Array(coordinates.length));
}
