import type { Box } from '../../../src-shared/numerics/qp.ts';
import { minimize, type Program } from '../../../src-shared/numerics/sqp.ts';
import { scaled } from '../../../src-shared/numerics/vector.ts';
import type { Inequalities, Pattern } from '../../../src-shared/problem/design.ts';
import type { Climb } from '../climb.ts';
import type { DesignVector } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';

/** What a local search maximizes, and where it may go. */
export interface LocalProblem extends Climb {
  space: SearchSpace;
  box: Box;
  patterns?: Pattern[];
  /** The worth of a design that the local search considers stopping at; null where it may not. */
  visit(x: DesignVector): number | null;
  /** One for each limit but the geometric ones, negative where it is broken. */
  slacks(x: DesignVector): number[];
}

/** The slack to aim for, since the limits' boundaries are curved. */
export const INSET = 5e-4;
/** Where not all can be met, the limits that a search may stop short of are the ones to give way. */
const SOFTNESS = 0.01;
const PROJECTION = { evaluations: 12, tolerance: Number.POSITIVE_INFINITY, allowance: INSET };

interface Posed {
  program: Required<Program>;
  /** The design at a point of a search, moved inside the firm limits; null when that fails. */
  settle(point: Float64Array): DesignVector | null;
}

/** A local problem as SQP takes it, with the stepped variables held at `start`. `visit` hears of the designs on the way. */
export function programOf(
  problem: LocalProblem,
  start: DesignVector,
  visit?: (x: DesignVector) => void,
): Posed {
  const { space } = problem;
  const held = (bounds: Float64Array): Float64Array =>
    bounds.map((bound, axis) => (space.steps[axis] > 0 ? start.unit[axis] : bound));
  const slacks = (x: DesignVector): number[] => problem.slacks(x).map((slack) => slack - INSET);
  // A cutting plane would cost the gradients of the limits too.
  const kinked = problem.limits ? 0 : slacks(start).length;
  const spans = space.designs.variables.map(({ min, max, step }) => (step ? 0 : max - min));
  const inCube = (gradient: Float64Array): Float64Array => {
    for (let axis = 0; axis < spans.length; axis++) gradient[axis] *= spans[axis];
    return gradient;
  };

  // A climb that has limits of its own ends where it should, so the designs on its way are of no use.
  const isDirect = problem.limits !== undefined;
  // The objective and the limits at a point share one design, and so its shape and its predictions.
  let latest = start;
  const designAt = (point: Float64Array): DesignVector => {
    if (point.some((place, axis) => place !== latest.unit[axis]))
      latest = isDirect ? space.unrounded(point) : space.at(point.slice());
    return latest;
  };
  const firmAt = (point: Float64Array): Inequalities => {
    const x = designAt(point);
    const geometric = space.designs.inequalities(x.design, problem.patterns);
    return {
      values: slacks(x).concat(geometric.values.map((slack) => slack - INSET)),
      gradients: () => x.gradients(slacks).concat(geometric.gradients().map(inCube)),
    };
  };
  const program: Posed['program'] = {
    objective(point) {
      const x = designAt(point);
      if (!isDirect) visit?.(x);
      return { value: -problem.value(x), gradient: () => scaled(problem.gradient(x), -1) };
    },
    constraints(point) {
      const [firm, soft] = [firmAt(point), problem.limits?.(designAt(point))];
      if (!soft) return firm;
      return {
        values: firm.values.concat(soft.values.map((slack) => SOFTNESS * slack)),
        gradients: () => firm.gradients().concat(soft.gradients().map((row) => scaled(row, SOFTNESS))),
      };
    },
    kindOf: (constraint) => (constraint < kinked ? 'kinked' : 'inequality'),
    box: { low: held(problem.box.low), high: held(problem.box.high) },
  };

  function settle(point: Float64Array): DesignVector | null {
    const reached = space.at(point.slice());
    if (reached.admitted && problem.slacks(reached).every((slack) => slack >= 0)) return reached;
    // A repair alone knows nothing of regions.
    const level = { value: 0, gradient: () => new Float64Array(point.length) };
    const inside = minimize({ ...program, objective: () => level, constraints: firmAt }, point, {
      ...PROJECTION,
      hessian: () => space.metric.matrix,
    });
    return space.repaired(space.at(inside.point));
  }
  return { program, settle };
}
