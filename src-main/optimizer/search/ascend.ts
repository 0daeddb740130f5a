import { type Domain, type Site, squaredDistance } from '../domain.ts';
import { dot } from '../gp/cholesky.ts';
import { type Box, Curvature, type Cut } from './step.ts';

/** What a climb maximizes, and where it may go. */
export interface Terrain {
  box: Box;
  /** The merit of a site that the climb considers stopping at; null where it may not. */
  visit(site: Site): number | null;
  /** The merit of any site, allowed or not, for measuring slopes. */
  probe(site: Site): number;
  /** One for each limit, negative where it is broken. */
  slacks(site: Site): number[];
}

export interface Pace {
  /** The first move's length, as a root mean square over the axes. */
  stride: number;
  moves: number;
}

const PROBE = 1e-3;
const MOST_CUTS = 40;
const ATTEMPTS = 10;
/** From this attempt on, a move that breaks a limit is shortened and repaired as well as cut off. */
const REPAIR_FROM = 3;
const SHORTEST_MOVE = 1e-4;
/** From one move's length to the next. */
const GREATEST_GROWTH = 6;

/**
 * Climbs along the continuous axes by quasi-Newton moves. Good shapes lie on their limits, which have
 * corners, so each move that breaks one adds a cutting plane (Kelley, 1960) and is made again.
 */
export function ascend(domain: Domain, terrain: Terrain, start: Site, { stride, moves }: Pace): Site {
  const held = (bounds: Float64Array): Float64Array =>
    bounds.map((bound, axis) => (domain.steps[axis] > 0 ? start.unit[axis] : bound));
  const box = { low: held(terrain.box.low), high: held(terrain.box.high) };
  const firstReach = stride * Math.sqrt(domain.dimensions);
  const gradientAt = (site: Site): Float64Array => slopes(domain, site, (near) => [terrain.probe(near)])[0];

  let [site, value, gradient] = [start, terrain.visit(start) ?? Number.NEGATIVE_INFINITY, gradientAt(start)];
  let [reach, cuts] = [firstReach, [] as Cut[]];
  let curvature: Curvature | null = null;

  function higher(model: Curvature): Site | null {
    let boldness = Math.min(1, reach / lengthOf(model.times(gradient)));
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const pull = gradient.map((slope) => slope * boldness);
      const trial = domain.at(model.peak(site.unit, pull, box, cuts));
      if (!(squaredDistance(trial, site) > SHORTEST_MOVE ** 2)) return null;
      let [reached, result] = [trial, terrain.visit(trial)];
      if (result === null) {
        cuts = [...cutsAt(domain, terrain, trial), ...cuts].slice(0, MOST_CUTS);
        if (attempt < REPAIR_FROM) continue;
        reached = domain.repaired(trial) ?? trial;
        result = terrain.visit(reached);
      }
      if (result !== null && result > value) {
        value = result;
        return reached;
      }
      boldness *= 0.35;
    }
    return null;
  }

  for (let move = 1; move <= moves && lengthOf(gradient) > 0; move++) {
    const afresh = curvature === null;
    curvature ??= new Curvature(domain.dimensions, firstReach / lengthOf(gradient));
    const from = site;
    site = higher(curvature) ?? from;
    if (move === moves || (site === from && afresh)) break;
    if (site === from) {
      [curvature, reach, cuts] = [null, firstReach, []];
      continue;
    }
    const moved = site.unit.map((place, axis) => place - from.unit[axis]);
    const before = gradient;
    gradient = gradientAt(site);
    curvature.learn(
      moved,
      before.map((slope, axis) => slope - gradient[axis]),
    );
    reach = GREATEST_GROWTH * lengthOf(moved);
  }
  return site;
}

function cutsAt(domain: Domain, terrain: Terrain, site: Site): Cut[] {
  const slacks = terrain.slacks(site);
  return slopes(domain, site, terrain.slacks).flatMap((gradient, limit) => {
    const length = lengthOf(gradient);
    if (slacks[limit] >= 0 || !(length > 0)) return [];
    const normal = gradient.map((slope) => slope / length);
    return { normal, offset: dot(normal, site.unit) - slacks[limit] / length };
  });
}

/** The gradient of each of some values along the continuous axes, by forward differences. */
function slopes(domain: Domain, site: Site, values: (site: Site) => number[]): Float64Array[] {
  const here = values(site);
  const gradients = here.map(() => new Float64Array(domain.dimensions));
  for (let axis = 0; axis < domain.dimensions; axis++) {
    if (domain.steps[axis] > 0) continue;
    const shift = site.unit[axis] > 1 - PROBE ? -PROBE : PROBE;
    const there = values(domain.at(site.unit.with(axis, site.unit[axis] + shift)));
    for (const [index, gradient] of gradients.entries())
      gradient[axis] = (there[index] - here[index]) / shift;
  }
  return gradients;
}

function lengthOf(vector: Float64Array): number {
  return Math.sqrt(dot(vector, vector));
}
