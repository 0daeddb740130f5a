import type { DesignVector } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';
import { ascend, type LocalProblem, type Pace } from './ascend.ts';

/** A local search for the highest merit: along the stepped axes, and then along the continuous ones. */
export function localSearch(
  space: SearchSpace,
  problem: LocalProblem,
  start: DesignVector,
  pace: Pace,
): DesignVector {
  const stepped = stepUphill(space, problem, start, pace);
  return space.steps.includes(0) ? ascend(space, problem, stepped, pace) : stepped;
}

/** A compass search (Kolda et al., 2003) whose strides halve until they are single steps of the grid. */
function stepUphill(
  space: SearchSpace,
  problem: LocalProblem,
  start: DesignVector,
  pace: Pace,
): DesignVector {
  let [x, value] = [start, problem.visit(start) ?? Number.NEGATIVE_INFINITY];
  let { stride } = pace;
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
