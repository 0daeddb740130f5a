import { type Minimum, minimize } from '../../../src-shared/numerics/sqp.ts';
import { addScaled, scaled } from '../../../src-shared/numerics/vector.ts';
import type { DesignVector } from '../design-vector.ts';
import { INSET, type LocalProblem, programOf } from './program.ts';

export interface Reached {
  /** The design of most worth on the way. */
  best: DesignVector;
  end: DesignVector;
  hessian?: Float64Array;
}

interface Pace {
  /** The first move's length, as a root mean square over the axes. */
  stride: number;
  moves: number;
  /** What an earlier search learned of the curvature. */
  hessian?: Float64Array;
}

/** In first moves. */
const LONGEST_STEP = 8;
const NEGLIGIBLE_GAIN = 1e-9;

/** A local search for the highest merit: along the stepped axes, and then along the continuous ones. */
export function localSearch(problem: LocalProblem, start: DesignVector, pace: Pace): Reached {
  const stepped = stepUphill(problem, start, pace);
  if (!problem.space.steps.includes(0)) return { best: stepped, end: stepped };
  let [best, highest] = [stepped, Number.NEGATIVE_INFINITY];
  const visit = (x: DesignVector): void => {
    const merit = problem.visit(x);
    if (merit !== null && merit > highest) [best, highest] = [x, merit];
  };
  const { point, hessian } = ascend(problem, stepped, pace, visit);
  const end = programOf(problem, stepped).settle(point) ?? stepped;
  visit(end);
  return { best, end, hessian };
}

/** A compass search (Kolda et al., 2003) whose strides halve until they are single steps of the grid. */
function stepUphill(problem: LocalProblem, start: DesignVector, pace: Pace): DesignVector {
  if (problem.space.steps.every((step) => step === 0)) return start;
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

/** Climbs along the continuous axes by SQP. It may stop just outside a limit. */
export function ascend(
  problem: LocalProblem,
  start: DesignVector,
  { stride, moves, hessian }: Pace,
  visit?: (x: DesignVector) => void,
): Minimum {
  const { space } = problem;
  const reach = stride * Math.sqrt(space.dimensions);
  return minimize(programOf(problem, start, visit).program, start.unit, {
    evaluations: 1 + moves,
    tolerance: problem.tolerance ?? NEGLIGIBLE_GAIN,
    allowance: INSET,
    longestStep: (LONGEST_STEP * reach) / Math.max(...space.metric.zoom),
    hessian: (gradient) => hessian ?? firstHessian(problem, start, gradient, reach),
  });
}

/** The metric, scaled so that the first move is of the length asked for, and stiffer where the climb knows of bends. */
function firstHessian(
  { space, bends }: LocalProblem,
  x: DesignVector,
  gradient: Float64Array,
  reach: number,
): Float64Array {
  const hessian = scaled(space.metric.matrix.slice(), space.metric.steepness(gradient) / reach || 1);
  for (const bend of bends?.(x) ?? [])
    for (const [axis, part] of bend.entries()) addScaled(hessian.subarray(axis * bend.length), part, bend);
  return hessian;
}
