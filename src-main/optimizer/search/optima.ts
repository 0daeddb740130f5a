import { range } from 'd3-array';
import { gaussian, type Random } from '../../../src-shared/random.ts';
import { type Acquisition, acquisitionOf } from '../acquisition.ts';
import { climbOf, soberClimb } from '../climb.ts';
import type { DesignVector } from '../design-vector.ts';
import { fitOf } from '../model/fit.ts';
import type { TrainingData } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';
import { FeasibleSet } from './feasible-set.ts';
import { localProblem } from './local-problem.ts';
import { localSearch, type Reached } from './local-search.ts';
import { byScore, spaced, vectorsOf } from './ranking.ts';

/** Climbs to an optimum of the model, with no trust region and no credit for doubt. */
export function optimumFrom(
  acquisition: Acquisition,
  set: FeasibleSet,
  start: DesignVector,
  moves: number,
  hessian?: Float64Array,
): Reached {
  const problem = { ...localProblem(acquisition, set, new Map()), ...soberClimb(acquisition) };
  return localSearch(problem, start, { stride: TUNING.search.stride.solve, moves, hessian });
}

/**
 * Solves the whole job on the model, with no trust region. Climbs set out from the focus and from the best of some
 * shapes far around it, and after each round only the leaders go on. Returns the best optimum, and then those that are distinct and come close.
 */
export function optimaOf(data: TrainingData, random: Random): DesignVector[] {
  const { space, focus } = data;
  const { samples, scatter, rounds, moves, within } = TUNING.starts.solves;
  const [fit, set] = [fitOf(data), new FeasibleSet(space)];
  const apart = TUNING.acquisition.apart.batch / Math.sqrt(space.dimensions);
  // The model's doubt and the objective's scale are set by the focus, and a far start tells little of either.
  const around = (x: DesignVector): Acquisition => acquisitionOf({ ...data, focus: x }, fit);
  const leaders = (xs: DesignVector[], count: number, behind = Number.POSITIVE_INFINITY): DesignVector[] => {
    if (xs.length === 0) return [];
    const acquisition = around(xs[0]);
    const { value } = climbOf(acquisition);
    const scored = xs.map((x) => ({
      x,
      score:
        value(x) - TUNING.climb.missPrice * acquisition.objective.missOf(acquisition.beliefAt(x).slacks).mean,
    }));
    const [leader] = scored.sort(byScore);
    return vectorsOf(
      spaced(
        scored.filter(({ score }) => score >= leader.score - behind),
        count,
        apart,
      ),
    );
  };

  const shaken = range(samples).map(() =>
    space.shaken(
      focus,
      focus.unit.map(() => scatter * gaussian(random)),
    ),
  );
  const [own, ...others] = [focus, ...shaken].flatMap((x) => space.repaired(x) ?? []);
  if (!own) return [];
  let field = [own, ...leaders(others, rounds[0] - 1)];
  for (const count of rounds) {
    const ends = field.slice(0, count).map((x) => optimumFrom(around(x), set, x, moves).end);
    field = leaders([...ends.filter((x) => x.admitted), ...field.slice(count)], rounds[0]);
  }
  return leaders(field, field.length, within);
}
