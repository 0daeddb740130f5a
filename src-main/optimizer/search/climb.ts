import type { Domain, Site } from '../domain.ts';
import { type Evolution, evolve, type Merit } from './evolve.ts';

/** A local search for the highest merit, of the kind that suits the domain. */
export function climb(domain: Domain, merit: Merit, start: Site, effort: Evolution): Site {
  return domain.isGrid ? stepUphill(domain, merit, start, effort) : evolve(domain, merit, start, effort);
}

/** A compass search (Kolda et al., 2003) whose strides halve until they are single steps of the grid. */
function stepUphill(domain: Domain, merit: Merit, start: Site, { step, trials }: Evolution): Site {
  let [site, value] = [start, merit(start) ?? Number.NEGATIVE_INFINITY];
  let stride = step;
  for (let spent = 0; spent < trials; spent += 2 * domain.dimensions) {
    const from = site;
    for (let move = 0; move < 2 * domain.dimensions; move++) {
      const axis = move >> 1;
      const point = site.unit.slice();
      point[axis] += (move % 2 === 0 ? 1 : -1) * Math.max(stride, domain.steps[axis]);
      const neighbour = domain.at(point);
      const result = merit(neighbour);
      if (result !== null && result > value) [site, value] = [neighbour, result];
    }
    if (site !== from) continue;
    if (domain.steps.every((size) => stride < 1.5 * size)) break;
    stride /= 2;
  }
  return site;
}
