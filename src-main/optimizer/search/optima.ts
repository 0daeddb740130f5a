import { greatest, range } from 'd3-array';
import { sortBy } from 'es-toolkit';
import { gaussian, type Random } from '../../../src-shared/random.ts';
import { type Acquisition, acquisitionOf } from '../acquisition.ts';
import { soberClimb } from '../climb.ts';
import type { ClimbTerms } from '../contract.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import { fitOf } from '../model/fit.ts';
import type { TrainingData } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';
import { FeasibleSet } from './feasible-set.ts';
import { localProblem } from './local-problem.ts';
import { ascend, localSearch, type Reached } from './local-search.ts';
import { withBestPatterns } from './patterns.ts';
import type { LocalProblem } from './program.ts';
import { byScore, spaced, vectorsOf } from './ranking.ts';

/** So many of a small grid's designs are compared, as single steps cannot slide along a limit. */
const NEAREST_ON_A_GRID = 400;
/** Of the objective, for a unit of broken limits. No gain makes up for a miss. */
const MISS_PRICE = 1e3;

function soberProblem(acquisition: Acquisition, set: FeasibleSet): LocalProblem {
  return { ...localProblem(acquisition, set, new Map()), ...soberClimb(acquisition) };
}

/** Climbs to the nearest optimum of the model, with no trust region and no credit for doubt. */
export function optimumFrom(
  acquisition: Acquisition,
  set: FeasibleSet,
  start: DesignVector,
  { moves = TUNING.climb.mostMoves, curvature, clearance }: Omit<ClimbTerms, 'within'>,
): Reached {
  const climb = soberClimb(acquisition, clearance);
  // Steps are judged as the climb's slopes are.
  const visit = (x: DesignVector): number | null => {
    if (!set.holds(x)) return null;
    const broken = climb.limits?.(x).values.reduce((total, slack) => total + Math.min(0, slack), 0) ?? 0;
    return climb.value(x) + MISS_PRICE * broken;
  };
  const near = sortBy(set.space.smallGrid ?? [], [(x) => squaredDistance(x, start)]).slice(
    0,
    NEAREST_ON_A_GRID,
  );
  return localSearch(
    { ...localProblem(acquisition, set, new Map()), ...climb, visit },
    greatest(near, (x) => visit(x) ?? Number.NEGATIVE_INFINITY) ?? start,
    { stride: TUNING.search.stride.solve, moves, hessian: curvature?.slice() },
  );
}

/**
 * Solves the whole job on the model from any shape, within the limits or not. Curvature first turns as often as it
 * likes, and then keeps the turns that are worth most. `around` gives the model as it is scaled at a design.
 */
export function solvedFrom(
  around: (x: DesignVector) => Acquisition,
  set: FeasibleSet,
  start: DesignVector,
): Reached {
  const { space } = set;
  const { moves } = TUNING.starts.solves;
  const stride = TUNING.search.stride.solve;
  const free = space.designs.patterns(start.design).map(() => Number.POSITIVE_INFINITY);
  const near = space.unrounded(
    ascend({ ...soberProblem(around(start), set), patterns: free }, start, { stride, moves: moves.approach })
      .point,
  );
  const problem = soberProblem(around(near), set);
  const unruly = ascend({ ...problem, patterns: free }, near, { stride, moves: moves.free });
  const { point, patterns } = withBestPatterns(problem, space.unrounded(unruly.point), unruly.hessian);
  const ruled = ascend({ ...problem, patterns }, space.unrounded(point), {
    stride,
    moves: moves.placed,
    hessian: unruly.hessian,
  });
  const counts = patterns.map((pattern) => (typeof pattern === 'number' ? pattern : pattern.length));
  const pace = { stride, moves: moves.counted, hessian: ruled.hessian };
  return localSearch({ ...problem, patterns: counts }, space.unrounded(ruled.point), pace);
}

export function farFrom({ space }: TrainingData, x: DesignVector, random: Random): DesignVector {
  return space.shaken(
    x,
    x.unit.map(() => TUNING.starts.solves.scatter * gaussian(random)),
  );
}

/** Solves the job from the focus and from shapes far around it. Returns the best optimum, and then those that are distinct and come close. */
export function optimaOf(data: TrainingData, random: Random): DesignVector[] {
  const { space, focus } = data;
  const { count, within } = TUNING.starts.solves;
  const [fit, set] = [fitOf(data), new FeasibleSet(space)];
  // The model's doubt and the objective's scale are set by the focus, and a far start tells little of either.
  const around = (x: DesignVector): Acquisition => acquisitionOf({ ...data, focus: x }, fit);
  const optima = range(count)
    .map((place) => solvedFrom(around, set, place === 0 ? focus : farFrom(data, focus, random)).end)
    .filter((x) => x.admitted);
  if (optima.length === 0) return [];

  const acquisition = around(optima[0]);
  const { value } = soberClimb(acquisition);
  const missOf = (x: DesignVector): number =>
    acquisition.objective.missOf(acquisition.beliefAt(x).slacks).mean;
  const scored = optima
    .map((x) => ({ x, score: value(x) - TUNING.climb.missPrice * missOf(x) }))
    .sort(byScore);
  const close = scored.filter(({ score }) => score >= scored[0].score - within);
  return vectorsOf(spaced(close, count, TUNING.acquisition.apart.batch / Math.sqrt(space.dimensions)));
}
