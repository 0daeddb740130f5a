import type { Box } from '../../../src-shared/numerics/qp.ts';
import { minimize, type Program } from '../../../src-shared/numerics/sqp.ts';
import { diagonal, norm } from '../../../src-shared/numerics/vector.ts';
import type { DesignVector } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';

/** What a local search maximizes, and where it may go. */
export interface LocalProblem {
  box: Box;
  /** The merit of a design that the local search considers stopping at; null where it may not. */
  visit(x: DesignVector): number | null;
  /** The merit of any design, allowed or not. */
  value(x: DesignVector): number;
  gradient(x: DesignVector): Float64Array;
  /** One for each limit, negative where it is broken. */
  slacks(x: DesignVector): number[];
}

export interface Pace {
  /** The first move's length, as a root mean square over the axes. */
  stride: number;
  moves: number;
}

/** The slack to aim for, since the limits' boundaries are curved. */
const INSET = 5e-4;
const NEGLIGIBLE_GAIN = 1e-9;

/** Climbs along the continuous axes by SQP, and returns the highest design that it could visit. */
export function ascend(
  space: SearchSpace,
  problem: LocalProblem,
  start: DesignVector,
  { stride, moves }: Pace,
): DesignVector {
  const held = (bounds: Float64Array): Float64Array =>
    bounds.map((bound, axis) => (space.steps[axis] > 0 ? start.unit[axis] : bound));
  const slacks = (x: DesignVector): number[] => problem.slacks(x).map((slack) => slack - INSET);

  let [best, highest] = [start, Number.NEGATIVE_INFINITY];
  const visit = (x: DesignVector): number | null => {
    const merit = problem.visit(x);
    if (merit !== null && merit > highest) [best, highest] = [x, merit];
    return merit;
  };
  // The objective and the limits at a point share one design, and so its shape and its probes.
  let latest = start;
  const designAt = (point: Float64Array): DesignVector => {
    if (point.some((place, axis) => place !== latest.unit[axis])) latest = space.at(point.slice());
    return latest;
  };
  const program: Program = {
    objective(point) {
      const x = designAt(point);
      const value = -(visit(x) ?? problem.value(x));
      return { value, gradient: () => problem.gradient(x).map((slope) => -slope) };
    },
    constraints(point) {
      const x = designAt(point);
      return { values: slacks(x), gradients: () => x.gradients(slacks) };
    },
    kindOf: () => 'kinked',
    box: { low: held(problem.box.low), high: held(problem.box.high) },
  };
  const reach = stride * Math.sqrt(space.dimensions);
  const { point } = minimize(program, start.unit, {
    evaluations: 1 + moves,
    tolerance: NEGLIGIBLE_GAIN,
    allowance: INSET,
    hessian: (gradient) => diagonal(gradient.map(() => norm(gradient) / reach || 1)),
  });
  // SQP nears a limit from outside, so it ends with the least steps back within them all.
  const level = { value: 0, gradient: () => new Float64Array(point.length) };
  const inside = minimize({ ...program, objective: () => level }, point, {
    evaluations: 12,
    tolerance: Infinity,
    allowance: INSET,
  });
  visit(space.repaired(space.at(inside.point)) ?? start);
  return best;
}
