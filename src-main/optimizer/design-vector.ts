import type { Condition } from '../../src-shared/flow.ts';
import type { Prediction } from '../../src-shared/measures/prediction.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { SearchSpace } from './search-space.ts';

/** In a free form's wide bounds this is long enough to step over the prior's small kinks, at some cost in accuracy. */
const DIFFERENCE = 1e-3;

/** A short step along one continuous axis. */
interface Probe {
  axis: number;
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
  #probes: Probe[] | undefined;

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

  /** The prior's, one for each operating point. */
  get predictions(): Prediction[] {
    const { designs, prior, wanted } = this.#space;
    this.#predictions ??= prior().predict(designs.surfaces(this.design), this.conditions, wanted);
    return this.#predictions;
  }

  /**
   * The gradient of each value that `read` gives, by one-sided differences; 0 along a stepped axis. The prior
   * and the geometry are differentiated here alone, and every call shares the same probes.
   */
  gradients(read: (x: DesignVector) => number[]): Float64Array[] {
    const here = read(this);
    const gradients = here.map(() => new Float64Array(this.unit.length));
    this.#probes ??= this.#space.designs.variables.flatMap(({ name, min, max, step }, axis) => {
      if (step !== undefined) return [];
      const shift = this.unit[axis] > 1 - DIFFERENCE ? -DIFFERENCE : DIFFERENCE;
      const design = { ...this.design, [name]: this.design[name] + shift * (max - min) };
      const x = new DesignVector(this.#space, this.unit.with(axis, this.unit[axis] + shift), design);
      return { axis, shift, x };
    });
    for (const { axis, shift, x } of this.#probes) {
      for (const [row, value] of read(x).entries()) gradients[row][axis] = (value - here[row]) / shift;
    }
    return gradients;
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
