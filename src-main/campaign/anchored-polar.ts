import { extent, sort } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import { overBand, samplesIn } from '../../src-shared/band.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { conditionsOf, designOf } from '../../src-shared/campaign/subject.ts';
import { type AnchoredPolar, marksOn, type PolarCurve, solvedCurve } from '../../src-shared/figure/polar.ts';
import type { Coefficients, Condition } from '../../src-shared/flow.ts';
import { coefficientsOf } from '../../src-shared/measures/prediction.ts';
import type { Baseline, Design } from '../../src-shared/problem/design.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';
import { predictPolar } from '../optimizer/prior/polar.ts';

type Correction = (predicted: Coefficients) => Coefficients;

function caseOf(state: CampaignState, target: Subject | Design): [Surfaces, Condition[]] {
  const space = designSpace(state.problem);
  const design = typeof target === 'object' ? target : designOf(state, target);
  if (design) return [space.surfaces(design), space.conditions(design)];
  return [(space.baseline as Baseline).surfaces, conditionsOf(state, 'baseline')];
}

function predictedMarks(state: CampaignState, point: number, target: Subject | Design): PolarCurve['marks'] {
  const [surfaces, conditions] = caseOf(state, target);
  const predictions = bundledPrior().predict(surfaces, conditions);
  return marksOn(
    state.problem,
    conditions,
    point,
    predictions.map((each) => coefficientsOf(each)),
  );
}

/** Adds the prior's errors on a solved section, taken linearly between the lifts at which they are known. */
function correctionFrom(state: CampaignState, point: number, anchor: Subject): Correction {
  const predicted = predictedMarks(state, point, anchor);
  const errors = solvedCurve(state, anchor, point)
    .marks.flatMap((result) => {
      const prediction = predicted.find(({ label }) => label === result.label);
      if (!prediction) return [];
      return samplesIn(prediction).map(({ cl, cd }, place) => {
        const solved = samplesIn(result)[place];
        return { cl, lift: solved.cl - cl, drag: solved.cd / cd };
      });
    })
    .sort((one, other) => one.cl - other.cl);
  if (errors.length === 0) return (sample) => sample;
  // A scale needs two ends, even for one result.
  const known = [errors[0], ...errors];
  const lifts = known.map(({ cl }) => cl);
  const [lift, drag] = (['lift', 'drag'] as const).map((part) =>
    scaleLinear(
      lifts,
      known.map((error) => error[part]),
    ).clamp(true),
  );
  return (sample) => ({ ...sample, cl: sample.cl + lift(sample.cl), cd: sample.cd * drag(sample.cl) });
}

/**
 * The prior's polar in a point's flow, corrected so that the anchor's own would pass through the anchor's results.
 * The prior errs by more than neighbouring designs differ, so only then can a prediction stand beside a result.
 */
export function anchoredPolar(
  state: CampaignState,
  point: number,
  target: Subject | Design,
  anchor: Subject | null,
): AnchoredPolar {
  const corrected: Correction = anchor === null ? (sample) => sample : correctionFrom(state, point, anchor);
  const [surfaces, conditions] = caseOf(state, target);
  const marks = predictedMarks(state, point, target).map((mark) => ({
    ...overBand(samplesIn(mark).map(corrected)),
    label: mark.label,
  }));
  // A sweep by angle would cut the corners of a band's own samples, so within a band they take its place.
  const bands = marks.map((mark) => extent(samplesIn(mark), ({ alpha }) => alpha));
  const sweep = predictPolar(surfaces, conditions[point])
    .filter(({ alpha }) => !bands.some(([low = 0, high = 0]) => alpha >= low && alpha <= high))
    .map((each) => corrected(coefficientsOf(each)));
  return { marks, points: sort([...sweep, ...marks.flatMap(samplesIn)], ({ alpha }) => alpha) };
}
