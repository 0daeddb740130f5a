import { min } from 'd3-array';
import type { Fit, Optimum } from '../../src-shared/campaign/forecast.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { type Acquisition, acquisitionOf } from './acquisition.ts';
import { soberClimb } from './climb.ts';
import type { ClimbTerms } from './contract.ts';
import type { DesignVector } from './design-vector.ts';
import type { TrainingData } from './model/training-data.ts';
import { candidateOf } from './search/candidate-search.ts';
import { FeasibleSet } from './search/feasible-set.ts';
import { optimumFrom } from './search/optima.ts';
import { slacksOf } from './slacks.ts';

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
  // The model is scaled at its focus, so optima that set out from one design are those of one model.
  const focus = from ? space.exactly(from) : data.focus;
  const start = space.repaired(space.nearest(focus.design));
  if (!start) return null;
  const acquisition = acquisitionOf({ ...data, focus }, fit);
  const { end, hessian } = optimumFrom(
    acquisition,
    new FeasibleSet(space, terms.within ?? null),
    start,
    terms,
  );
  const [scored] = acquisition.evaluate([end]);
  return {
    ...candidateOf(scored, 'ei'),
    merit: acquisition.priced(end, scored.mean),
    miss: acquisition.objective.missOf(acquisition.beliefAt(end).slacks).mean,
    slacks: slacksAt(acquisition, end),
    curvature: hessian,
  };
}
