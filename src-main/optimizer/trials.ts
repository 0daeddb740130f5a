import { uniqWith } from 'es-toolkit';
import { samplesOf } from '../../src-shared/band.ts';
import type { Fit } from '../../src-shared/campaign/forecast.ts';
import { usesPrior } from '../../src-shared/campaign/method.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import { handlesOf, reaches } from '../../src-shared/claims/change.ts';
import { type Gauge, isSameGauge, readGauge, sitesOf } from '../../src-shared/claims/effect.ts';
import { aimsOf, type Shift, standingsOf, type Trial, type Trials } from '../../src-shared/claims/trial.ts';
import { type Coefficients, isSolved, type Performance } from '../../src-shared/flow.ts';
import { OUTPUTS } from '../../src-shared/measures/point.ts';
import { coefficientsOf, fromModelled } from '../../src-shared/measures/prediction.ts';
import type { Acquisition } from './acquisition.ts';
import type { DesignVector } from './design-vector.ts';
import type { TrainingData } from './model/training-data.ts';
import { samplesPredicted } from './prior-slopes.ts';

const UNKNOWN: Coefficients = { alpha: Number.NaN, cl: Number.NaN, cd: Number.NaN, cm: Number.NaN };

interface Reading {
  mean: number;
  sd: number;
  byPrior: number;
}

function asPoints(samples: Coefficients[][]): Performance[] {
  return samples.map((all) => ({ ...all[0], ...(all.length > 1 && { samples: all }) }));
}

/** Each gauge by the corrected model, which the prior fills in where it has no column. */
function readingsAt(acquisition: Acquisition, x: DesignVector, gauges: Gauge[], onPrior: boolean): Reading[] {
  const { model, data } = acquisition;
  const uncorrected = (): Coefficients[][] =>
    x.conditions.map((condition, point) =>
      onPrior
        ? samplesPredicted(x.predictions[point]).map((sample) => coefficientsOf(sample))
        : samplesOf(condition).map(({ given, value }) => ({ ...UNKNOWN, [given]: value })),
    );
  const [posterior] = model.posterior([x]);
  const corrected = (deviations: number): Coefficients[][] => {
    const samples = uncorrected();
    for (const [column, { output, point, sample }] of model.columns.entries()) {
      if (!output) continue;
      const { better = 1, atStall } = OUTPUTS[output];
      const value = fromModelled(output, posterior[column].mean + deviations * better * posterior[column].sd);
      for (const each of atStall ? samples[point] : [samples[point][sample]]) each[output] = value;
    }
    return samples;
  };
  const views = [corrected(0), corrected(1), uncorrected()].map(asPoints);
  return gauges.map((gauge) => {
    const [mean, shifted, byPrior] = views.map((points) => readGauge(data.known, gauge, x.design, points));
    const { objective } = acquisition.beliefAt(x);
    return gauge.measure === 'objective'
      ? { mean: objective.mean, sd: objective.sd, byPrior }
      : { mean, sd: Math.abs(shifted - mean), byPrior };
  });
}

/** The solved design that the search looks closely at, if there is one yet. */
export function subjectOf({ tried, solved, focus }: TrainingData): Observation | undefined {
  return solved.some(({ x }) => x === focus)
    ? tried.findLast(({ x }) => x === focus)?.observation
    : undefined;
}

/** Moves each lever a step either way from the best design. Null until a free form has a result to move from. */
export function trialsOf(acquisition: Acquisition, fit: Fit): Trials | null {
  const { known, space, focus } = acquisition.data;
  const subject = subjectOf(acquisition.data);
  const handles = handlesOf(space.designs);
  if (!subject || handles.length === 0) return null;

  const onPrior = usesPrior(known.method) && fit.outputs.logCd?.onPrior !== false;
  const gauges = uniqWith<Gauge>(
    [
      { measure: 'objective' },
      ...aimsOf(known.problem).map(({ gauge }) => gauge),
      ...standingsOf(known, subject.evaluation.points.filter(isSolved)).map(({ gauge }) => gauge),
      ...sitesOf(known.problem).flatMap((site) =>
        (['transitionTop', 'transitionBottom'] as const).map((measure) => ({ measure, ...site })),
      ),
    ],
    isSameGauge,
  );
  const befores = readingsAt(acquisition, focus, gauges, onPrior);
  const shiftsAt = (x: DesignVector): Shift[] =>
    readingsAt(acquisition, x, gauges, onPrior)
      .map(({ mean, sd, byPrior }, place) => ({
        ...gauges[place],
        before: befores[place].mean,
        change: mean - befores[place].mean,
        doubt: sd,
        byPrior: Number.isFinite(byPrior) ? byPrior - befores[place].byPrior : null,
      }))
      .filter(({ change }) => Number.isFinite(change));

  const trials = handles.flatMap(({ name: lever, step, move }) =>
    [-step, step].map((amount): Trial => {
      const moved = move(focus.design, amount);
      if (!reaches(moved, amount))
        return { lever, amount, blockedBy: moved.stoppedBy ?? 'Its steps', solves: 0, shifts: [] };
      const x = space.nearest(moved.design);
      return {
        lever,
        amount,
        blockedBy: null,
        solves: acquisition.failures.at(x).chance,
        shifts: shiftsAt(x),
      };
    }),
  );
  return { from: subject.index, trials };
}
