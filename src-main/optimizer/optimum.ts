import type { Fit, Optimum } from '../../src-shared/campaign/forecast.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { acquisitionOf } from './acquisition.ts';
import type { TrainingData } from './model/training-data.ts';
import { candidateOf } from './search/candidate-search.ts';
import { FeasibleSet } from './search/feasible-set.ts';
import { optimumFrom } from './search/optima.ts';
import { TUNING } from './tuning.ts';

export function optimumOf(data: TrainingData, fit: Fit, from?: Design): Optimum | null {
  const { space } = data;
  // The model is scaled at its focus, so optima that set out from one design are those of one model.
  const focus = from ? space.exactly(from) : data.focus;
  const start = space.repaired(space.nearest(focus.design));
  if (!start) return null;
  const acquisition = acquisitionOf({ ...data, focus }, fit);
  const { end } = optimumFrom(acquisition, new FeasibleSet(space), start, TUNING.climb.mostMoves);
  const [scored] = acquisition.evaluate([end]);
  return {
    ...candidateOf(scored, 'ei'),
    merit: acquisition.priced(end, scored.mean),
    miss: acquisition.objective.missOf(acquisition.beliefAt(end).slacks).mean,
  };
}
