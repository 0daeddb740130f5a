import { range } from 'd3-array';
import { gaussian, type Random } from '../../../src-shared/random.ts';
import { acquisitionOf } from '../acquisition.ts';
import type { DesignVector } from '../design-vector.ts';
import { fitOf } from '../model/fit.ts';
import type { TrainingData } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';
import { FeasibleSet } from './feasible-set.ts';
import { localSearch } from './local-search.ts';
import { localProblem } from './maximize.ts';
import { byScore, spaced, vectorsOf } from './ranking.ts';

/**
 * Solves the whole job on the model, with no trust region, from the focus and from shapes around it.
 * Returns the distinct optima, best first.
 */
export function optimaOf(data: TrainingData, random: Random): DesignVector[] {
  const { space, focus } = data;
  const { count, scatter, rounds, moves } = TUNING.starts.solves;
  const [fit, set] = [fitOf(data), new FeasibleSet(space)];
  const solvedFrom = (start: DesignVector): DesignVector => {
    let x = space.repaired(start) ?? start;
    // The model's doubt and the bar are both set by the focus, and a far start tells little of either.
    for (let round = 0; round < rounds; round++) {
      const problem = localProblem(acquisitionOf({ ...data, focus: x }, fit), set, set.box(), new Map());
      x = localSearch(problem, x, { stride: TUNING.search.stride.free, moves });
    }
    return x;
  };
  const first = solvedFrom(focus);
  const others = range(count - 1).map(() =>
    solvedFrom(
      space.shaken(
        first,
        first.unit.map(() => scatter * gaussian(random)),
      ),
    ),
  );
  const ranked = acquisitionOf({ ...data, focus: first }, fit).evaluate(
    [first, ...others].filter((x) => x.admitted),
  );
  return vectorsOf(
    spaced(ranked.sort(byScore), count, TUNING.acquisition.apart.batch / Math.sqrt(space.dimensions)),
  );
}
