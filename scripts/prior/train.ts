import { hash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { program } from 'commander';
import { quantile } from 'd3-array';
import { partition } from 'es-toolkit';
import { BUNDLED_WEIGHTS } from '../../src-main/optimizer/prior/bundled.ts';
import { FEATURE_COUNT, type Mirrored } from '../../src-main/optimizer/prior/features.ts';
import { type Model, readModel, type StoredModel } from '../../src-main/optimizer/prior/model.ts';
import { EVEN } from '../../src-main/optimizer/prior/network.ts';
import { priorOf } from '../../src-main/optimizer/prior/prior.ts';
import { randomStream } from '../../src-shared/random.ts';
import { datasetOf } from './dataset.ts';
import { fit, freshLayers, type Schedule } from './fit.ts';
import { readSamples, type Sample } from './samples.ts';
import { compare, errorsOf, errorTable } from './scores.ts';
import { tune } from './tune.ts';
import { forRawInputs, forWhitenedInputs, whitened, whiteningOf } from './whitening.ts';

const HELD_OUT_SHARE = 0.05;
const QUANTITIES = ['cl', 'logCd', 'cm'] as const;
/** Of a normal error, nine tenths lie within this many standard deviations. */
const NINE_TENTHS = 1.645;

interface Options extends Schedule {
  from?: string;
  out: string;
  width: number;
  depth: number;
}

/** Odd features range as far below 0 as above, since a mirrored flow is as well known. */
function boundsOf({ even, odd }: Mirrored): Pick<Model, 'lowest' | 'highest'> {
  const lowest = new Array<number>(FEATURE_COUNT).fill(Number.POSITIVE_INFINITY);
  const highest = lowest.map((bound) => -bound);
  const widest = lowest.map(() => 0);
  for (let at = 0; at < even.length; at++) {
    const feature = at % FEATURE_COUNT;
    lowest[feature] = Math.min(lowest[feature], even[at]);
    highest[feature] = Math.max(highest[feature], even[at]);
    widest[feature] = Math.max(widest[feature], Math.abs(odd[at]));
  }
  return {
    lowest: { even: lowest, odd: widest.map((bound) => -bound) },
    highest: { even: highest, odd: widest },
  };
}

/** Widens each spread until it covers nine tenths of unseen errors as a normal one would. */
function calibrate(model: Model, heldOut: Sample[]): void {
  const comparisons = compare(priorOf(model), heldOut);
  const { bias } = model.layers[model.layers.length - 1];
  for (const quantity of QUANTITIES) {
    const reach = quantile(errorsOf(comparisons, quantity), 0.9, ({ spreads }) => spreads) ?? NINE_TENTHS;
    bias[EVEN[`${quantity}Spread`]] += Math.log(reach / NINE_TENTHS);
  }
}

function writeModel(path: string, model: Model): void {
  const rounded = (values: Float64Array): number[] =>
    Array.from(values, (value) => Number(value.toPrecision(7)));
  const layers = model.layers.map(({ even, odd, bias }) => ({
    even: rounded(even.values),
    odd: rounded(odd.values),
    bias: rounded(bias),
  }));
  const stored: StoredModel = {
    ...model,
    version: hash('sha256', JSON.stringify(layers)).slice(0, 12),
    layers,
  };
  writeFileSync(path, `${JSON.stringify(stored)}\n`);
}

function train(files: string[], options: Options): void {
  // By name, so that a shape stays held out when the set grows and training resumes.
  const [heldOut, samples] = partition(
    files.flatMap(readSamples),
    ({ name }) => randomStream('held out', name)() < HELD_OUT_SHARE,
  );
  const earlier = options.from ? readModel(options.from) : null;
  const tuning = earlier?.tuning ?? tune(samples);
  const { inputs, targets } = datasetOf(samples, tuning);
  console.log(
    `${samples.length} shapes, ${targets.filter(Boolean).length} confirmed points of ${targets.length}`,
  );

  const random = randomStream('train', targets.length);
  const whitening = whiteningOf(inputs);
  const layers =
    earlier?.layers.with(0, forWhitenedInputs(earlier.layers[0], whitening)) ??
    freshLayers(new Array(options.depth).fill(options.width), random);
  let epoch = 0;
  for (const loss of fit(layers, { inputs: whitened(inputs, whitening), targets }, options, random))
    if (++epoch % 10 === 0) console.log(`epoch ${epoch}: loss ${loss.toFixed(3)}`);

  const model: Model = {
    version: '',
    tuning,
    layers: layers.with(0, forRawInputs(layers[0], whitening)),
    ...boundsOf(inputs),
  };
  calibrate(model, heldOut);
  writeModel(options.out, model);
  const comparisons = compare(priorOf(model), heldOut);
  console.log('Errors on held-out shapes');
  console.table(errorTable(comparisons, QUANTITIES));
}

program
  .description("Trains the prior's network")
  .argument('<samples...>', 'files from prior:generate')
  .option('--from <weights>', 'go on from these weights')
  .option('--out <weights>', 'where to write the weights', BUNDLED_WEIGHTS)
  .option('--epochs <count>', 'passes over the samples', Number, 80)
  .option('--rate <rate>', 'highest learning rate', Number, 0.012)
  .option('--decay <decay>', 'weight decay', Number, 0.1)
  .option('--width <units>', 'units in a hidden layer, a multiple of 4', Number, 40)
  .option('--depth <layers>', 'hidden layers', Number, 3)
  .action(train)
  .parse();
