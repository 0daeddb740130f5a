import type { Box } from '../../../src-shared/numerics/qp.ts';
import type { Acquisition, Scored } from '../acquisition.ts';
import { climbOf } from '../climb.ts';
import type { DesignVector } from '../design-vector.ts';
import type { FeasibleSet } from './feasible-set.ts';
import type { LocalProblem } from './program.ts';

const ROUNDING = 1e-5;

/** Expected improvement over the safe part of a set in a box. Each design that is visited joins `met`. */
export function localProblem(
  acquisition: Acquisition,
  set: FeasibleSet,
  met: Map<string, Scored>,
  box: Box = set.box(),
): LocalProblem {
  const boxed = ({ unit }: DesignVector): boolean =>
    unit.every((place, axis) => place > box.low[axis] - ROUNDING && place < box.high[axis] + ROUNDING);
  return {
    space: set.space,
    box,
    visit(x) {
      const known = met.get(x.key);
      if (!known && !(boxed(x) && set.holds(x))) return null;
      const scored = known ?? acquisition.evaluate([x])[0];
      met.set(x.key, scored);
      return scored.safety < 0 ? null : scored.score;
    },
    ...climbOf(acquisition),
    slacks: (x) => [...set.slacks(x), ...acquisition.failures.slacks(x)],
  };
}
