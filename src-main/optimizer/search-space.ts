import { range } from 'd3-array';
import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Output } from '../../src-shared/measures/point.ts';
import { addScaled } from '../../src-shared/numerics/vector.ts';
import type { Axis, Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { levelCount } from '../../src-shared/problem/grid.ts';
import { outputsRead } from '../../src-shared/problem/needs.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { DesignVector } from './design-vector.ts';
import { Metric } from './metric.ts';
import type { Prior } from './prior/contract.ts';
import { TUNING } from './tuning.ts';

const MOST_KEPT = 30_000;

/** A problem's design space, scaled to the unit cube. */
export class SearchSpace {
  readonly designs: DesignSpace;
  readonly prior: () => Prior;
  /** The outputs that the problem reads at each point. */
  readonly wanted: Output[][];
  readonly dimensions: number;
  /** Each variable's step in the cube; 0 where it is continuous. */
  readonly steps: number[];
  readonly isGrid: boolean;
  /** Every design of a grid that is small enough to walk, the last variable running fastest; or null. */
  readonly smallGrid: DesignVector[] | null;
  /** Where a search begins when nothing is known: the baseline, or the middle. */
  readonly home: DesignVector;
  /** Whether the variables only have meaning near the baseline's values, as CST weights do. */
  readonly isAroundBaseline: boolean;
  /** How the heights move along the axis of each of a free form's weights, which come first among the variables. */
  readonly directions: Surfaces[];
  readonly metric: Metric;
  readonly #levels: number[];
  readonly #byIndex = new Map<number, DesignVector>();
  readonly #byKey = new Map<string, DesignVector>();

  constructor(problem: Problem, prior: () => Prior) {
    this.designs = designSpace(problem);
    this.prior = prior;
    this.wanted = problem.points.map((_, point) => outputsRead(problem, point));
    const { variables, designerAxes, home } = this.designs;
    this.dimensions = variables.length;
    this.steps = variables.map(({ min, max, step }) => (step ?? 0) / (max - min));
    this.#levels = variables.map((axis) => levelCount(axis) || Number.POSITIVE_INFINITY);
    const size = this.#levels.reduce((product, count) => product * count, 1);
    this.isGrid = size <= Number.MAX_SAFE_INTEGER;
    this.smallGrid = size <= TUNING.smallGrid ? range(size).map((index) => this.#numbered(index)) : null;
    this.isAroundBaseline = designerAxes.some(({ kind }) => kind === 'feature');
    this.directions = variables.flatMap((axis) =>
      designerAxes.includes(axis) ? [] : this.#directionOf(axis),
    );
    this.metric = new Metric(this.designs, this.#unitOf(home));
    this.home = this.nearest(home);
  }

  /** A design moved by independent draws, each in its variable's usual range. */
  shaken(x: DesignVector, draws: Float64Array): DesignVector {
    return this.at(addScaled(this.metric.move(draws), 1, x.unit));
  }

  /** The design nearest to any point. The array is taken over. */
  at(point: Float64Array): DesignVector {
    let index = 0;
    for (let axis = 0; axis < point.length; axis++) {
      point[axis] = Math.min(1, Math.max(0, point[axis]));
      const step = this.steps[axis];
      if (step === 0) continue;
      const level = Math.min(this.#levels[axis] - 1, Math.round(point[axis] / step));
      point[axis] = level * step;
      index = index * this.#levels[axis] + level;
    }
    if (!this.isGrid) return new DesignVector(this, point);
    return this.#byIndex.get(index) ?? keep(this.#byIndex, index, new DesignVector(this, point));
  }

  /** A point of the cube as it is. Rounding it to a design would put noise under a search's feet. */
  unrounded(point: Float64Array): DesignVector {
    return new DesignVector(this, point, this.#valuesAt(point));
  }

  /** The design for one uniform draw on each axis. Every level of a stepped variable is as likely. */
  drawn(draws: ArrayLike<number>): DesignVector {
    const point = Float64Array.from(draws);
    for (const [axis, step] of this.steps.entries()) {
      if (step > 0) point[axis] = Math.floor(point[axis] * this.#levels[axis]) * step;
    }
    return this.at(point);
  }

  /** The nearest design within the bounds and on the steps. */
  nearest(design: Design): DesignVector {
    return this.at(this.#unitOf(design));
  }

  /** This very design, even one outside the bounds or between the steps. */
  exactly(design: Design): DesignVector {
    const key = this.designs.key(design);
    return (
      this.#byKey.get(key) ?? keep(this.#byKey, key, new DesignVector(this, this.#unitOf(design), design))
    );
  }

  /** The nearest design that meets the geometric limits, or null when they admit none. */
  repaired(x: DesignVector): DesignVector | null {
    if (x.admitted) return x;
    const design = this.designs.repair(x.design);
    return design && this.nearest(design);
  }

  designAt(unit: Float64Array): Design {
    return this.designs.snap(this.#valuesAt(unit));
  }

  #valuesAt(unit: Float64Array): Design {
    const design: Design = {};
    for (const [axis, { name, min, max }] of this.designs.variables.entries()) {
      design[name] = min + unit[axis] * (max - min);
    }
    return design;
  }

  #directionOf({ name, min, max }: Axis): Surfaces {
    const [from, to] = [min, max].map((value) =>
      this.designs.surfaces({ ...this.designs.home, [name]: value }),
    );
    return { upper: addScaled(to.upper, -1, from.upper), lower: addScaled(to.lower, -1, from.lower) };
  }

  #numbered(index: number): DesignVector {
    const point = new Float64Array(this.dimensions);
    for (let axis = this.dimensions - 1, rest = index; axis >= 0; axis--) {
      point[axis] = (rest % this.#levels[axis]) * this.steps[axis];
      rest = Math.floor(rest / this.#levels[axis]);
    }
    return this.at(point);
  }

  #unitOf(design: Design): Float64Array {
    return new Float64Array(
      this.designs.variables.map(({ name, min, max }) => (design[name] - min) / (max - min)),
    );
  }
}

function keep<Key>(kept: Map<Key, DesignVector>, key: Key, x: DesignVector): DesignVector {
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(key, x);
  return x;
}
