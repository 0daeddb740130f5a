import { jacobian } from '../../../src-shared/numerics/jacobian.ts';
import type { Box } from '../../../src-shared/numerics/qp.ts';
import { minimize, type Program } from '../../../src-shared/numerics/sqp.ts';
import { diagonal, norm } from '../../../src-shared/numerics/vector.ts';
import type { Domain, Site } from '../domain.ts';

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
/** The slack to aim for, since the limits' boundaries are curved. */
const INSET = 5e-4;
const NEGLIGIBLE_GAIN = 1e-9;

/** Climbs along the continuous axes by SQP, and returns the highest site that it could visit. */
export function ascend(domain: Domain, terrain: Terrain, start: Site, { stride, moves }: Pace): Site {
  const held = (bounds: Float64Array): Float64Array =>
    bounds.map((bound, axis) => (domain.steps[axis] > 0 ? start.unit[axis] : bound));
  const slopes = (read: (site: Site) => number[], { unit }: Site, here: number[]): Float64Array[] =>
    jacobian(
      (near) => read(domain.at(near)),
      unit,
      here,
      (axis) => (domain.steps[axis] > 0 ? 0 : unit[axis] > 1 - PROBE ? -PROBE : PROBE),
    );
  const costs = (site: Site): number[] => [-terrain.probe(site)];
  const slacks = (site: Site): number[] => terrain.slacks(site).map((slack) => slack - INSET);

  let [best, highest] = [start, Number.NEGATIVE_INFINITY];
  const visit = (site: Site): number | null => {
    const merit = terrain.visit(site);
    if (merit !== null && merit > highest) [best, highest] = [site, merit];
    return merit;
  };
  const program: Program = {
    objective(point) {
      const site = domain.at(point.slice());
      const merit = visit(site);
      const value = -(merit ?? terrain.probe(site));
      return { value, gradient: () => slopes(costs, site, [value])[0] };
    },
    constraints(point) {
      const site = domain.at(point.slice());
      const values = slacks(site);
      return { values, gradients: () => slopes(slacks, site, values) };
    },
    kindOf: () => 'kinked',
    box: { low: held(terrain.box.low), high: held(terrain.box.high) },
  };
  const reach = stride * Math.sqrt(domain.dimensions);
  const { point } = minimize(program, start.unit, {
    evaluations: 1 + moves,
    tolerance: NEGLIGIBLE_GAIN,
    allowance: INSET,
    hessian: (gradient) => diagonal(gradient.map(() => norm(gradient) / reach || 1)),
  });
  visit(domain.repaired(domain.at(point)) ?? start);
  return best;
}
