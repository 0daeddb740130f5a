import { sum } from 'd3-array';
import type { Box } from '../../../src-shared/numerics/qp.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { allows, type Bounds, type Region } from '../../../src-shared/problem/region.ts';
import { gaussian, type Random, uniform } from '../../../src-shared/random.ts';
import type { Domain, Site } from '../domain.ts';
import { climb } from './climb.ts';

interface Fence {
  axis: Axis;
  bounds: Bounds;
  /** The place of a variable among the domain's; -1 for a feature. */
  place: number;
}

/** The draws made for each site that is asked for. */
const PATIENCE = 12;
const ENTRY_ROUNDS = 3;
/** The slack to aim for on entering. */
const ROOM = 2e-3;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** The sites that meet the geometric limits and lie inside some regions. */
export class Territory {
  readonly domain: Domain;
  readonly #fences: Fence[];

  constructor(domain: Domain, ...regions: (Region | null)[]) {
    this.domain = domain;
    const { variables, features } = domain.space;
    // Variables come first, because a feature costs a measurement of the shape.
    this.#fences = [...variables, ...features].flatMap((axis) =>
      regions.flatMap((region) =>
        region && Object.hasOwn(region, axis.name)
          ? [{ axis, bounds: region[axis.name], place: variables.indexOf(axis) }]
          : [],
      ),
    );
  }

  /** Whether a site lies inside the regions, whatever the geometric limits. */
  surrounds(site: Site): boolean {
    for (const fence of this.#fences) if (!allows(fence.bounds, valueAt(fence, site))) return false;
    return true;
  }

  holds(site: Site): boolean {
    return this.surrounds(site) && site.admitted;
  }

  /** A site inside that is near this one, or null if none is found. */
  enter(site: Site, random: Random): Site | null {
    if (this.holds(site)) return site;
    const { domain } = this;
    let nearest = site;
    for (let round = 0; round < ENTRY_ROUNDS; round++) {
      const repaired = domain.repaired(this.#movedInside(nearest, random));
      if (!repaired || this.holds(repaired)) return repaired;
      nearest = repaired;
    }
    // The regions and the limits pull different ways, so look for a site that satisfies both at once.
    const slacks = (trial: Site): number[] => this.slacks(trial).map((slack) => slack - ROOM);
    const comfort = (trial: Site): number => -sum(slacks(trial), (slack) => Math.min(0, slack) ** 2);
    const terrain = { box: this.box(), visit: comfort, probe: comfort, slacks };
    const reached = climb(domain, terrain, this.#movedInside(nearest, random), { stride: 0.03, moves: 40 });
    return this.holds(reached) ? reached : null;
  }

  /** The bounds on the variables, narrowed to a distance from a centre if one is given. */
  box(centre: Site | null = null, distance: number | null = null): Box {
    const { dimensions, steps } = this.domain;
    const [low, high] = [new Float64Array(dimensions), new Float64Array(dimensions).fill(1)];
    for (let place = 0; centre && distance && place < dimensions; place++) {
      low[place] = Math.max(0, centre.unit[place] - Math.max(distance, steps[place]));
      high[place] = Math.min(1, centre.unit[place] + Math.max(distance, steps[place]));
    }
    for (const { axis, bounds, place } of this.#fences.filter(({ place }) => place >= 0)) {
      low[place] = Math.max(low[place], (bounds.min - axis.min) / (axis.max - axis.min));
      high[place] = Math.min(high[place], (bounds.max - axis.min) / (axis.max - axis.min));
    }
    return { low, high };
  }

  /** How far a site lies within each geometric limit and each bound on a feature. */
  slacks(site: Site): number[] {
    const slacks = this.domain.space.geometricMargins(site.design).map(({ slack }) => slack);
    for (const { axis, bounds, place } of this.#fences) {
      if (place >= 0) continue;
      const [value, span] = [site.measures[axis.name], axis.max - axis.min];
      slacks.push((value - bounds.min) / span, (bounds.max - value) / span);
    }
    return slacks;
  }

  /**
   * Up to `count` distinct sites inside, none of them `seen`, spread at random. On a small grid,
   * fewer come back only when there are no more.
   */
  sample(count: number, seen: ReadonlySet<string>, random: Random, near = this.domain.home): Site[] {
    const found = new Map<string, Site>();
    if (count <= 0) return [];
    for (const site of this.#draws(count * PATIENCE, random, near)) {
      if (this.holds(site) && !seen.has(site.key)) found.set(site.key, site);
      if (found.size >= count) break;
    }
    return [...found.values()];
  }

  *#draws(count: number, random: Random, near: Site): Generator<Site> {
    const { domain } = this;
    if (domain.smallGrid !== null) {
      yield* everySite(domain, domain.smallGrid, random);
      return;
    }
    let inside: Site | null = null;
    if (!domain.isAroundBaseline) {
      for (let draw = 0; draw < count / 2; draw++) {
        const site = this.#movedInside(domain.drawn(domain.steps.map(random)), random);
        if (this.holds(site)) inside = site;
        yield site;
      }
    }
    inside ??= this.enter(near, random) ?? this.enter(domain.home, random);
    if (inside) yield* this.#wander(inside, count, random);
  }

  /** A random walk that stays inside, however narrow the territory, and yields now and then. */
  *#wander(start: Site, count: number, random: Random): Generator<Site> {
    const { domain } = this;
    let [site, step, moves] = [start, 0.05, 0];
    for (let draw = 0; draw < count; draw++) {
      const point = site.unit.map(
        (value, axis) => value + Math.max(step, domain.steps[axis] / 2) * gaussian(random),
      );
      const trial = this.#movedInside(domain.at(point), random);
      if (!this.holds(trial)) {
        step *= 0.8;
        continue;
      }
      [site, step] = [trial, Math.min(0.15, step * 1.4)];
      if (++moves % 3 === 0) {
        yield site;
        if (moves % 6 === 0) site = start;
      }
    }
    yield start;
  }

  /** Takes each bounded axis that lies outside to a value inside, and holds the others. */
  #movedInside(site: Site, random: Random): Site {
    if (this.surrounds(site)) return site;
    const targets: Record<string, number> = {};
    for (const fence of this.#fences) {
      const { name } = fence.axis;
      const value = targets[name] ?? valueAt(fence, site);
      targets[name] = allows(fence.bounds, value) ? value : valueInside(fence, value, random);
    }
    return this.domain.nearest(this.domain.space.moveTo(site.design, targets));
  }
}

function valueAt({ axis, place }: Fence, site: Site): number {
  if (place < 0) return site.measures[axis.name];
  return axis.step ? axis.min + site.unit[place] * (axis.max - axis.min) : site.design[axis.name];
}

/** Anywhere within a variable's bounds, but near the closer bound of a feature, to change the shape little. */
function valueInside({ axis, bounds, place }: Fence, value: number, random: Random): number {
  const only = bounds.only?.filter((allowed) => allows(bounds, allowed));
  if (only?.length) return only[Math.floor(random() * only.length)];
  if (place >= 0) return uniform(random, Math.max(bounds.min, axis.min), Math.min(bounds.max, axis.max));
  const depth = Math.min(bounds.max - bounds.min, (axis.max - axis.min) / 10) * uniform(random, 0.1, 0.6);
  return value < bounds.min ? bounds.min + depth : bounds.max - depth;
}

/** Every site of a grid once, in strides of the golden ratio, so that any first few are well spread. */
function* everySite(domain: Domain, size: number, random: Random): Generator<Site> {
  let stride = Math.max(1, Math.round(size * GOLDEN_RATIO));
  while (greatestCommonDivisor(stride, size) > 1) stride++;
  const first = Math.floor(random() * size);
  for (let count = 0; count < size; count++) yield domain.numbered((first + count * stride) % size);
}

function greatestCommonDivisor(first: number, second: number): number {
  return second === 0 ? first : greatestCommonDivisor(second, first % second);
}
