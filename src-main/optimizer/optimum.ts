import { greatest, min } from 'd3-array';
import { sortBy } from 'es-toolkit';
import type { Fit, Optimum } from '../../src-shared/campaign/forecast.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { type Acquisition, acquisitionOf } from './acquisition.ts';
import { soberClimb } from './climb.ts';
import type { ClimbTerms } from './contract.ts';
import { type DesignVector, squaredDistance } from './design-vector.ts';
import type { TrainingData } from './model/training-data.ts';
import { candidateOf } from './search/candidate-search.ts';
import { FeasibleSet } from './search/feasible-set.ts';
import { localProblem } from './search/local-problem.ts';
import { localSearch } from './search/local-search.ts';
import { slacksOf } from './slacks.ts';
import { TUNING } from './tuning.ts';

/** So many of a small grid's designs are compared, as single steps cannot slide along a limit. */
const NEAREST_ON_A_GRID = 400;
/** Of the objective, for a unit of broken limits. No gain makes up for a miss. */
const MISS_PRICE = 1e3;

/** The least slack across the samples of each of the problem's `pointBounds`. */
function slacksAt(acquisition: Acquisition, x: DesignVector): number[] {
  const { limits } = slacksOf(acquisition.data.known, acquisition.model.columns);
  const slacks = soberClimb(acquisition).limits?.(x).values ?? [];
  const byBound = Map.groupBy(slacks, (_, place) => limits[place].bound);
  return [...byBound.values()].map((samples) => Number(min(samples)));
}

export function optimumOf(
  data: TrainingData,
  fit: Fit,
  from?: Design,
  terms: ClimbTerms = {},
): Optimum | null {
  const { space } = data;
  const { within = null, moves = TUNING.climb.mostMoves, curvature } = terms;
  // The model is scaled at its focus, so optima that set out from one design are those of one model.
  const focus = from ? space.exactly(from) : data.focus;
  const start = space.repaired(space.nearest(focus.design));
  if (!start) return null;
  const acquisition = acquisitionOf({ ...data, focus }, fit);
  const [set, climb] = [new FeasibleSet(space, within), soberClimb(acquisition)];
  const missAt = (x: DesignVector): number =>
    acquisition.objective.missOf(acquisition.beliefAt(x).slacks).mean;
  // Steps are judged as the climb's slopes are, with no credit for doubt.
  const visit = (x: DesignVector): number | null => {
    if (!set.holds(x)) return null;
    const broken = climb.limits?.(x).values.reduce((total, slack) => total + Math.min(0, slack), 0) ?? 0;
    return climb.value(x) + MISS_PRICE * broken;
  };
  const near = sortBy(space.smallGrid ?? [], [(x) => squaredDistance(x, start)]).slice(0, NEAREST_ON_A_GRID);
  const { end, hessian } = localSearch(
    { ...localProblem(acquisition, set, new Map()), ...climb, visit },
    greatest(near, (x) => visit(x) ?? Number.NEGATIVE_INFINITY) ?? start,
    { stride: TUNING.search.stride.solve, moves, hessian: curvature?.slice() },
  );
  const [scored] = acquisition.evaluate([end]);
  return {
    ...candidateOf(scored, 'ei'),
    merit: acquisition.priced(end, scored.mean),
    miss: missAt(end),
    slacks: slacksAt(acquisition, end),
    curvature: hessian,
  };
}
