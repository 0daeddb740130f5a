import type { Domain, Site } from '../domain.ts';
import { ascend, type Pace, type Terrain } from './ascend.ts';

/** A local search for the highest merit: along the stepped axes, and then along the continuous ones. */
export function climb(domain: Domain, terrain: Terrain, start: Site, pace: Pace): Site {
  const stepped = stepUphill(domain, terrain, start, pace);
  return domain.steps.includes(0) ? ascend(domain, terrain, stepped, pace) : stepped;
}

/** A compass search (Kolda et al., 2003) whose strides halve until they are single steps of the grid. */
function stepUphill(domain: Domain, terrain: Terrain, start: Site, pace: Pace): Site {
  let [site, value] = [start, terrain.visit(start) ?? Number.NEGATIVE_INFINITY];
  let { stride } = pace;
  for (let move = 0; move < 2 * pace.moves; move++) {
    const from = site;
    for (let turn = 0; turn < 2 * domain.dimensions; turn++) {
      const axis = turn >> 1;
      if (domain.steps[axis] === 0) continue;
      const point = site.unit.slice();
      point[axis] += (turn % 2 === 0 ? 1 : -1) * Math.max(stride, domain.steps[axis]);
      const neighbour = domain.at(point);
      const result = terrain.visit(neighbour);
      if (result !== null && result > value) [site, value] = [neighbour, result];
    }
    if (site !== from) continue;
    if (domain.steps.every((step) => step === 0 || stride < 1.5 * step)) break;
    stride /= 2;
  }
  return site;
}
