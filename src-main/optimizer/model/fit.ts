import { mean, sum } from 'd3-array';
import type { Fit } from '../../../src-shared/campaign/forecast.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { OUTPUTS } from '../../../src-shared/measures/point.ts';
import { randomStream } from '../../../src-shared/random.ts';
import { medianKernel, train } from '../gp/train.ts';
import { TUNING } from '../tuning.ts';
import { hyperpriorOf } from './hyperpriors.ts';
import { type Group, groupsOf, priorAt, type Row, rowsOf } from './outputs.ts';
import { mostTelling, type TrainingData } from './training-data.ts';
import { inputCount, sampleOf, transformOf } from './transform.ts';

type Fitted = Fit['outputs'][string];

export function fitOf(data: TrainingData): Fit {
  const results = mostTelling(data.solved, data.focus, TUNING.mostRows.fit);
  const fitted = groupsOf(data.known).map((group) => [
    group.key,
    fitGroup(data, group, rowsOf(group, results)),
  ]);
  return { outputs: Object.fromEntries(fitted) };
}

/** The logged hyperparameters of a group, or the medians where the fit was another strategy's. */
export function fittedFor(data: TrainingData, fit: Fit | null, group: Group): Fitted {
  const { dimensions } = data.space;
  const logged = fit?.outputs[group.key];
  const onPrior = hasPrior(data, group);
  const fits = logged?.lengthScales.length === inputCount(group, dimensions, logged?.onPrior ?? false);
  if (fits && (onPrior || !logged.onPrior)) return logged;
  return { ...medianKernel(hyperpriorOf(group, dimensions, onPrior)), onPrior };
}

/** An output that the prior does not predict is learned from the results alone. */
function hasPrior({ known, focus }: TrainingData, { columns }: Group): boolean {
  return usesPrior(known.method) && columns.every((column) => Number.isFinite(priorAt(focus, column).mean));
}

function fitGroup(data: TrainingData, group: Group, rows: Row[]): Fitted {
  const { known, space } = data;
  const { method, iteration } = known;
  if (rows.length < 2) return fittedFor(data, null, group);
  const previous = fittedFor(data, known.previousFit, group);
  const afresh = group.output === null && rows.length <= TUNING.mostRows.restarts;

  function trained(onPrior: boolean): { fitted: Fitted; cost: number } {
    const transform = transformOf(data, group, rows, onPrior);
    const hyperprior = hyperpriorOf(group, space.dimensions, onPrior);
    const { kernel, cost } = train(sampleOf(group, rows, transform), hyperprior, {
      from: !afresh && previous.onPrior === onPrior ? previous : undefined,
      restarts: afresh ? 4 : 0,
      evaluations: afresh ? 25 : 12,
      random: randomStream(method.seed, 'fit', method.rerun, iteration),
    });
    // The Jacobian of the transform makes the two models' costs those of the same data.
    const stretch = sum(rows, ({ x }) =>
      sum(group.columns, (_, at) => Math.log(transform.outcome(x, at).sd)),
    );
    return { fitted: { ...kernel, onPrior }, cost: cost + stretch };
  }

  if (!hasPrior(data, group)) return trained(false).fitted;
  const informed = trained(true);
  if (!doubtful(group, rows)) return informed.fitted;
  const alone = trained(false);
  return alone.cost + TUNING.prior.logOdds < informed.cost ? alone.fitted : informed.fitted;
}

/** Whether the prior misses by enough to be worth testing against a model without it. */
function doubtful({ output, columns }: Group, rows: Row[]): boolean {
  const misses = rows.flatMap(({ x, values }) =>
    columns.map((column, at) => values[at] - priorAt(x, column).mean),
  );
  return (
    output !== null && Number(mean(misses, Math.abs)) > TUNING.prior.doubtfulMiss * OUTPUTS[output].spread
  );
}
