import { mean, sum } from 'd3-array';
import type { Fit } from '../../../src-shared/campaign/forecast.ts';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import { randomStream } from '../../../src-shared/random.ts';
import { medianKernel, train } from '../gp/train.ts';
import { type History, mostTelling, type Solved } from './history.ts';
import { hyperpriorOf } from './hyperpriors.ts';
import { type Output, observed, outputsOf, USUAL_SPREAD } from './outputs.ts';
import { inputCount, scalingOf, standardized } from './scaling.ts';

type Fitted = Fit['outputs'][string];

const MOST_ROWS = 112;
/** Up to this many rows, restarts cost next to nothing. */
const FEW_ROWS = 40;
/** How much better, in log likelihood, the results must be explained without the prior to drop it. */
const LOG_ODDS_ON_PRIOR = 3;
/** A mean miss of this share of a coefficient's usual spread puts the prior to that test. */
const DOUBTFUL_MISS = 0.25;

export function fitOf(history: History): Fit {
  const rows = mostTelling(history.solved, history.focus, MOST_ROWS);
  const fitted = outputsOf(history.known).map((output) => [output.name, fitOutput(history, output, rows)]);
  return { outputs: Object.fromEntries(fitted) };
}

/** The logged hyperparameters of an output, or the medians where the fit was another strategy's. */
export function fittedFor({ known, domain }: History, fit: Fit | null, output: Output): Fitted {
  const logged = fit?.outputs[output.name];
  const onPrior = usesPrior(known.method);
  const fits =
    logged?.lengthScales.length === inputCount(output, domain.dimensions, logged?.onPrior ?? false);
  if (fits && (onPrior || !logged.onPrior)) return logged;
  return { ...medianKernel(hyperpriorOf(output, domain.dimensions, onPrior)), onPrior };
}

function fitOutput(history: History, output: Output, rows: Solved[]): Fitted {
  const { known, domain } = history;
  const { method, iteration } = known;
  if (rows.length < 2) return fittedFor(history, null, output);
  const previous = fittedFor(history, known.previousFit, output);
  const afresh = output.name === 'objective' && rows.length <= FEW_ROWS;

  function trained(onPrior: boolean): { fitted: Fitted; cost: number } {
    const scaling = scalingOf(output, rows, history.focus, onPrior);
    const sample = standardized(output, rows, scaling);
    const { kernel, cost } = train(sample, hyperpriorOf(output, domain.dimensions, onPrior), {
      from: !afresh && previous.onPrior === onPrior ? previous : undefined,
      restarts: afresh ? 4 : 0,
      evaluations: afresh ? 25 : 12,
      random: randomStream(method.seed, 'fit', method.rerun, iteration),
    });
    // The Jacobian of the scaling makes the two models' costs those of the same data.
    const stretch = sum(rows, ({ site }) => sum(output.points, (_, at) => Math.log(scaling.scale(site, at))));
    return { fitted: { ...kernel, onPrior }, cost: cost + stretch };
  }

  if (!usesPrior(method)) return trained(false).fitted;
  const informed = trained(true);
  if (!doubtful(output, rows)) return informed.fitted;
  const alone = trained(false);
  return alone.cost + LOG_ODDS_ON_PRIOR < informed.cost ? alone.fitted : informed.fitted;
}

/** Whether the prior misses by enough to be worth testing against a model without it. */
function doubtful(output: Output, rows: Solved[]): boolean {
  const { name, points } = output;
  if (name === 'objective') return false;
  const miss = (row: Solved, point: number): number =>
    Math.abs(observed(output, row, point) - row.site.predictions[point][name]);
  const meanMiss = sum(points, (point) => mean(rows, (row) => miss(row, point))) / points.length;
  return meanMiss > DOUBTFUL_MISS * USUAL_SPREAD[name];
}
