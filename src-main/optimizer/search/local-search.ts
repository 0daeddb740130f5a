import type { Box } from '../../../src-shared/numerics/qp.ts';
import { minimize, type Program } from '../../../src-shared/numerics/sqp.ts';
import type { Inequalities } from '../../../src-shared/problem/design.ts';
import type { Climb } from '../climb.ts';
import type { DesignVector } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';

/** What a local search maximizes, and where it may go. */
export interface LocalProblem extends Climb {
  space: SearchSpace;
  box: Box;
  /** The worth of a design that the local search considers stopping at; null where it may not. */
  visit(x: DesignVector): number | null;
  /** One for each limit but the geometric ones, negative where it is broken. */
  slacks(x: DesignVector): number[];
}

interface Reached {
  /** The design of most worth on the way. */
  best: DesignVector;
  end: DesignVector;
}

interface Pace {
  /** The first move's length, as a root mean square over the axes. */
  stride: number;
  moves: number;
}

/** The slack to aim for, since the limits' boundaries are curved. */
const INSET = 5e-4;
/** Where not all can be met, the limits that a search may stop short of are the ones to give way. */
const SOFTNESS = 0.01;
/** In first moves. */
const LONGEST_STEP = 8;
const NEGLIGIBLE_GAIN = 1e-9;
const PROJECTION = { evaluations: 12, tolerance: Number.POSITIVE_INFINITY, allowance: INSET };

/** A local search for the highest merit: along the stepped axes, and then along the continuous ones. */
export function localSearch(problem: LocalProblem, start: DesignVector, pace: Pace): Reached {
  const stepped = stepUphill(problem, start, pace);
  return problem.space.steps.includes(0) ? ascend(problem, stepped, pace) : { best: stepped, end: stepped };
}

/** A compass search (Kolda et al., 2003) whose strides halve until they are single steps of the grid. */
function stepUphill(problem: LocalProblem, start: DesignVector, pace: Pace): DesignVector {
  let [x, value] = [start, problem.visit(start) ?? Number.NEGATIVE_INFINITY];
  let { stride } = pace;
  const { space } = problem;
  for (let move = 0; move < 2 * pace.moves; move++) {
    const from = x;
    for (let turn = 0; turn < 2 * space.dimensions; turn++) {
      const axis = turn >> 1;
      if (space.steps[axis] === 0) continue;
      const point = x.unit.slice();
      point[axis] += (turn % 2 === 0 ? 1 : -1) * Math.max(stride, space.steps[axis]);
      const neighbour = space.at(point);
      const result = problem.visit(neighbour);
      if (result !== null && result > value) [x, value] = [neighbour, result];
    }
    if (x !== from) continue;
    if (space.steps.every((step) => step === 0 || stride < 1.5 * step)) break;
    stride /= 2;
  }
  return x;
}

/** Climbs along the continuous axes by SQP. */
function ascend(problem: LocalProblem, start: DesignVector, { stride, moves }: Pace): Reached {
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
  const firmAt = (point: Float64Array): Inequalities => {
    const x = designAt(point);
    const geometric = space.designs.inequalities(x.design);
    return {
      values: [...slacks(x), ...geometric.values.map((slack) => slack - INSET)],
      gradients: () => [...x.gradients(slacks), ...geometric.gradients().map(inCube)],
    };
  };
  const program: Program = {
    objective(point) {
      const x = designAt(point);
      visit(x);
      return { value: -problem.value(x), gradient: () => problem.gradient(x).map((slope) => -slope) };
    },
    constraints(point) {
      const [firm, soft] = [firmAt(point), problem.limits?.(designAt(point))];
      if (!soft) return firm;
      return {
        values: [...firm.values, ...soft.values.map((slack) => SOFTNESS * slack)],
        gradients: () => [
          ...firm.gradients(),
          ...soft.gradients().map((row) => row.map((slope) => SOFTNESS * slope)),
        ],
      };
    },
    kindOf: (constraint) => (constraint < kinked ? 'kinked' : 'inequality'),
    box: { low: held(problem.box.low), high: held(problem.box.high) },
  };
  const reach = stride * Math.sqrt(space.dimensions);
  const { point } = minimize(program, start.unit, {
    evaluations: 1 + moves,
    tolerance: problem.tolerance ?? NEGLIGIBLE_GAIN,
    allowance: INSET,
    longestStep: (LONGEST_STEP * reach) / Math.max(...space.metric.zoom),
    hessian(gradient) {
      const stiffness = space.metric.steepness(gradient) / reach || 1;
      return space.metric.matrix.map((entry) => stiffness * entry);
    },
  });
  // The search may end just outside a limit, and a repair alone knows nothing of regions.
  const level = { value: 0, gradient: () => new Float64Array(point.length) };
  const inside = minimize({ ...program, objective: () => level, constraints: firmAt }, point, PROJECTION);
  const end = space.repaired(designAt(inside.point)) ?? start;
  visit(end);
  return { best, end };
}
