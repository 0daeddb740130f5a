import type { Condition } from '../../src-shared/flow.ts';
import type { Prediction } from '../../src-shared/measures/prediction.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { levelCount } from '../../src-shared/problem/grid.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Prior } from './prior/contract.ts';

/** From this many variables on, a campaign cannot hope to cover the space. */
export const MANY_VARIABLES = 8;
/** A grid up to this size may be walked from end to end. */
const SMALL_GRID = 10_000;
const MOST_SITES_KEPT = 30_000;

/** A design as a point of the unit cube. What is costly to know of it is worked out once, on demand. */
export class Site {
  readonly unit: Float64Array;
  readonly #domain: Domain;
  #design: Design | undefined;
  #key: string | undefined;
  #admitted: boolean | undefined;
  #measures: Record<string, number> | undefined;
  #conditions: Condition[] | undefined;
  #predictions: Prediction[] | undefined;

  constructor(domain: Domain, unit: Float64Array, design?: Design, key?: string) {
    this.#domain = domain;
    this.unit = unit;
    this.#design = design;
    this.#key = key;
  }

  get design(): Design {
    this.#design ??= this.#domain.designAt(this.unit);
    return this.#design;
  }

  get key(): string {
    this.#key ??= this.#domain.space.key(this.design);
    return this.#key;
  }

  /** Whether it meets the geometric limits. */
  get admitted(): boolean {
    this.#admitted ??= this.#domain.space.admits(this.design);
    return this.#admitted;
  }

  get measures(): Record<string, number> {
    this.#measures ??= this.#domain.space.measure(this.design);
    return this.#measures;
  }

  get conditions(): Condition[] {
    this.#conditions ??= this.#domain.space.conditions(this.design);
    return this.#conditions;
  }

  /** The prior's, one for each operating point. */
  get predictions(): Prediction[] {
    const { space, prior } = this.#domain;
    this.#predictions ??= prior().predict(space.surfaces(this.design), this.conditions);
    return this.#predictions;
  }
}

/** A problem's design space, scaled to the unit cube. */
export class Domain {
  readonly space: DesignSpace;
  readonly prior: () => Prior;
  readonly dimensions: number;
  /** Each variable's step in the cube; 0 where it is continuous. */
  readonly steps: number[];
  readonly isGrid: boolean;
  /** The number of sites of a grid that is small enough to walk, or null. */
  readonly smallGrid: number | null;
  /** Where a search begins when nothing is known: the baseline, or the middle. */
  readonly home: Site;
  /** Whether the variables only have meaning near the baseline's values, as CST weights do. */
  readonly isAroundBaseline: boolean;
  readonly #levels: number[];
  readonly #byIndex = new Map<number, Site>();
  readonly #byKey = new Map<string, Site>();

  constructor(problem: Problem, prior: () => Prior) {
    this.space = designSpace(problem);
    this.prior = prior;
    const { variables, designerAxes, home } = this.space;
    this.dimensions = variables.length;
    this.steps = variables.map(({ min, max, step }) => (step ?? 0) / (max - min));
    this.#levels = variables.map((axis) => levelCount(axis) || Number.POSITIVE_INFINITY);
    const size = this.#levels.reduce((product, count) => product * count, 1);
    this.isGrid = size <= Number.MAX_SAFE_INTEGER;
    this.smallGrid = size <= SMALL_GRID ? size : null;
    this.isAroundBaseline = designerAxes.some(({ kind }) => kind === 'feature');
    this.home = this.nearest(home);
  }

  /** The site nearest to any point. The array is taken over. */
  at(point: Float64Array): Site {
    let index = 0;
    for (let axis = 0; axis < point.length; axis++) {
      point[axis] = Math.min(1, Math.max(0, point[axis]));
      const step = this.steps[axis];
      if (step === 0) continue;
      const level = Math.min(this.#levels[axis] - 1, Math.round(point[axis] / step));
      point[axis] = level * step;
      index = index * this.#levels[axis] + level;
    }
    if (!this.isGrid) return new Site(this, point);
    return this.#byIndex.get(index) ?? keep(this.#byIndex, index, new Site(this, point));
  }

  /** The site for one uniform draw on each axis. Every level of a stepped variable is as likely. */
  drawn(draws: ArrayLike<number>): Site {
    const point = Float64Array.from(draws);
    for (const [axis, step] of this.steps.entries()) {
      if (step > 0) point[axis] = Math.floor(point[axis] * this.#levels[axis]) * step;
    }
    return this.at(point);
  }

  /** A grid's sites are numbered from 0, the last variable running fastest. */
  numbered(index: number): Site {
    const known = this.#byIndex.get(index);
    if (known) return known;
    const point = new Float64Array(this.dimensions);
    for (let axis = this.dimensions - 1, rest = index; axis >= 0; axis--) {
      point[axis] = (rest % this.#levels[axis]) * this.steps[axis];
      rest = Math.floor(rest / this.#levels[axis]);
    }
    return this.at(point);
  }

  /** The site within the bounds and on the steps that is nearest to a design. */
  nearest(design: Design): Site {
    return this.at(this.#unitOf(design));
  }

  /** The site of this very design, even one outside the bounds or between the steps. */
  exactly(design: Design): Site {
    const key = this.space.key(design);
    return this.#byKey.get(key) ?? keep(this.#byKey, key, new Site(this, this.#unitOf(design), design, key));
  }

  /** The nearest site that meets the geometric limits, or null when they admit none. */
  repaired(site: Site): Site | null {
    if (site.admitted) return site;
    const design = this.space.repair(site.design);
    return design && this.nearest(design);
  }

  designAt(unit: Float64Array): Design {
    const design: Design = {};
    for (const [axis, { name, min, max }] of this.space.variables.entries()) {
      design[name] = min + unit[axis] * (max - min);
    }
    return this.space.snap(design);
  }

  #unitOf(design: Design): Float64Array {
    return new Float64Array(
      this.space.variables.map(({ name, min, max }) => (design[name] - min) / (max - min)),
    );
  }
}

function keep<Key>(sites: Map<Key, Site>, key: Key, site: Site): Site {
  if (sites.size >= MOST_SITES_KEPT) sites.clear();
  sites.set(key, site);
  return site;
}

export function squaredDistance(first: Site, second: Site): number {
  let sum = 0;
  for (let axis = 0; axis < first.unit.length; axis++) sum += (first.unit[axis] - second.unit[axis]) ** 2;
  return sum;
}

/** 0 in the middle of the bounds, and 1 in their corners and beyond. */
export function rimOf({ unit }: Site): number {
  let squared = 0;
  for (let axis = 0; axis < unit.length; axis++) squared += Math.min(1, (2 * unit[axis] - 1) ** 2);
  return squared / Math.max(1, unit.length);
}
