import { sum } from 'd3-array';
import type { Box } from '../../../src-shared/numerics/qp.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { allows, type Bounds, type Region } from '../../../src-shared/problem/region.ts';
import { gaussian, type Random, shuffled, uniform } from '../../../src-shared/random.ts';
import type { DesignVector } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';
import { localSearch } from './local-search.ts';
import type { LocalProblem } from './program.ts';

interface AxisBounds {
  axis: Axis;
  bounds: Bounds;
  /** The place of a variable among the search space's; -1 for a feature. */
  place: number;
}

/** The draws made for each design that is asked for. */
const PATIENCE = 12;
const ENTRY_ROUNDS = 3;
/** The slack to aim for on entering. */
const ROOM = 2e-3;

/** The designs that meet the geometric limits and lie inside some regions. */
export class FeasibleSet {
  readonly space: SearchSpace;
  readonly #bounded: AxisBounds[];

  constructor(space: SearchSpace, ...regions: (Region | null)[]) {
    this.space = space;
    const { variables, features } = space.designs;
    // Variables come first, because a feature costs a measurement of the shape.
    this.#bounded = [...variables, ...features].flatMap((axis) =>
      regions.flatMap((region) =>
        region && Object.hasOwn(region, axis.name)
          ? [{ axis, bounds: region[axis.name], place: variables.indexOf(axis) }]
          : [],
      ),
    );
  }

  /** Whether a design lies inside the regions, whatever the geometric limits. */
  surrounds(x: DesignVector): boolean {
    for (const bounded of this.#bounded) if (!allows(bounded.bounds, valueAt(bounded, x))) return false;
    return true;
  }

  holds(x: DesignVector): boolean {
    return this.surrounds(x) && x.admitted;
  }

  /** A design inside that is near this one, or null if none is found. */
  enter(x: DesignVector, random: Random): DesignVector | null {
    if (this.holds(x)) return x;
    const { space } = this;
    let nearest = x;
    for (let round = 0; round < ENTRY_ROUNDS; round++) {
      const repaired = space.repaired(this.#movedInside(nearest, random));
      if (!repaired || this.holds(repaired)) return repaired;
      nearest = repaired;
    }
    // The regions and the limits pull different ways, so look for a design that satisfies both at once.
    const slacks = (trial: DesignVector): number[] => this.slacks(trial).map((slack) => slack - ROOM);
    const comfort = (trial: DesignVector): number => -sum(slacks(trial), (slack) => Math.min(0, slack) ** 2);
    const problem: LocalProblem = {
      space,
      box: this.box(),
      visit: (trial) => (trial.admitted ? comfort(trial) : null),
      value: comfort,
      gradient: (trial) => trial.gradients((near) => [comfort(near)])[0],
      slacks,
    };
    const { best: reached } = localSearch(problem, this.#movedInside(nearest, random), {
      stride: 0.03,
      moves: 40,
    });
    return this.holds(reached) ? reached : null;
  }

  /** The bounds on the variables, narrowed to a distance from a centre if one is given. */
  box(centre: DesignVector | null = null, distance: number | null = null): Box {
    const { dimensions, steps, metric } = this.space;
    const { zoom } = metric;
    const [low, high] = [new Float64Array(dimensions), new Float64Array(dimensions).fill(1)];
    for (let place = 0; centre && distance && place < dimensions; place++) {
      low[place] = Math.max(0, centre.unit[place] - Math.max(distance / zoom[place], steps[place]));
      high[place] = Math.min(1, centre.unit[place] + Math.max(distance / zoom[place], steps[place]));
    }
    for (const { axis, bounds, place } of this.#bounded.filter(({ place }) => place >= 0)) {
      low[place] = Math.max(low[place], (bounds.min - axis.min) / (axis.max - axis.min));
      high[place] = Math.min(high[place], (bounds.max - axis.min) / (axis.max - axis.min));
    }
    return { low, high };
  }

  /** How far a design lies within each bound on a feature. */
  slacks(x: DesignVector): number[] {
    const slacks: number[] = [];
    for (const { axis, bounds, place } of this.#bounded) {
      if (place >= 0) continue;
      const [value, span] = [x.measures[axis.name], axis.max - axis.min];
      slacks.push((value - bounds.min) / span, (bounds.max - value) / span);
    }
    return slacks;
  }

  /**
   * Up to `count` distinct designs inside, none of them `seen`, spread at random. On a small grid,
   * fewer come back only when there are no more.
   */
  sample(count: number, seen: ReadonlySet<string>, random: Random, near = this.space.home): DesignVector[] {
    const found = new Map<string, DesignVector>();
    if (count <= 0) return [];
    for (const x of this.#draws(count * PATIENCE, random, near)) {
      if (this.holds(x) && !seen.has(x.key)) found.set(x.key, x);
      if (found.size >= count) break;
    }
    return [...found.values()];
  }

  *#draws(count: number, random: Random, near: DesignVector): Generator<DesignVector> {
    const { space } = this;
    if (space.smallGrid) return yield* shuffled(space.smallGrid, random);
    let inside: DesignVector | null = null;
    if (!space.isAroundBaseline) {
      for (let draw = 0; draw < count / 2; draw++) {
        const x = this.#movedInside(space.drawn(space.steps.map(random)), random);
        if (this.holds(x)) inside = x;
        yield x;
      }
    }
    inside ??= this.enter(near, random) ?? this.enter(space.home, random);
    if (inside) yield* this.#wander(inside, count, random);
  }

  /** A random walk that stays inside, however narrow the set, and yields now and then. */
  *#wander(start: DesignVector, count: number, random: Random): Generator<DesignVector> {
    const { space } = this;
    let [x, step, moves] = [start, 0.05, 0];
    for (let draw = 0; draw < count; draw++) {
      const draws = x.unit.map((_, axis) => Math.max(step, space.steps[axis] / 2) * gaussian(random));
      const trial = this.#movedInside(space.shaken(x, draws), random);
      if (!this.holds(trial)) {
        step *= 0.8;
        continue;
      }
      [x, step] = [trial, Math.min(0.15, step * 1.4)];
      if (++moves % 3 === 0) {
        yield x;
        if (moves % 6 === 0) x = start;
      }
    }
    yield start;
  }

  /** Takes each bounded axis that lies outside to a value inside, and holds the others. */
  #movedInside(x: DesignVector, random: Random): DesignVector {
    if (this.surrounds(x)) return x;
    const targets: Record<string, number> = {};
    for (const bounded of this.#bounded) {
      const { name } = bounded.axis;
      const value = targets[name] ?? valueAt(bounded, x);
      targets[name] = allows(bounded.bounds, value) ? value : valueInside(bounded, value, random);
    }
    return this.space.nearest(this.space.designs.moveTo(x.design, targets));
  }
}

function valueAt({ axis, place }: AxisBounds, x: DesignVector): number {
  if (place < 0) return x.measures[axis.name];
  return axis.step ? axis.min + x.unit[place] * (axis.max - axis.min) : x.design[axis.name];
}

/** Anywhere within a variable's bounds, but near the closer bound of a feature, to change the shape little. */
function valueInside({ axis, bounds, place }: AxisBounds, value: number, random: Random): number {
  const only = bounds.only?.filter((allowed) => allows(bounds, allowed));
  if (only?.length) return only[Math.floor(random() * only.length)];
  if (place >= 0) return uniform(random, Math.max(bounds.min, axis.min), Math.min(bounds.max, axis.max));
  const depth = Math.min(bounds.max - bounds.min, (axis.max - axis.min) / 10) * uniform(random, 0.1, 0.6);
  return value < bounds.min ? bounds.min + depth : bounds.max - depth;
}
