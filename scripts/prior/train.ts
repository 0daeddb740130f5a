import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { group, quantile } from 'd3-array';
import { chunk, mapValues, partition, round } from 'es-toolkit';
import { MODEL_FILES, readModel } from '../../src-main/optimizer/prior/model.ts';
import { Network } from '../../src-main/optimizer/prior/network.ts';
import {
  type Calibration,
  logSpread,
  type Place,
  SPREAD,
  shapeDistance,
} from '../../src-main/optimizer/prior/readings.ts';
import { randomStream } from '../../src-shared/random.ts';
import type { Polar, Target } from './dataset.ts';
import { fit, randomize, type Schedule } from './fit.ts';
import { measuredAt } from './loss.ts';
import { fitWhitening } from './whitening.ts';

const HELD_OUT_SHARE = 0.04;
/** A normal error lies within one standard deviation this often. */
const WITHIN_ONE = 0.683;
const USUAL_SHAPES = 0.999;

export function isHeldOut({ name }: { name: string }): boolean {
  return randomStream('held out', name)() < HELD_OUT_SHARE;
}

/** Reads every case of these polars. */
export function readCases<Value>(
  network: Network,
  polars: Polar[],
  read: (place: Place, target: Target) => Value[],
): Value[] {
  const cases = polars.flatMap(({ examples }) =>
    examples.flatMap(({ cases, target }) => cases.map((point) => ({ point, target }))),
  );
  return chunk(cases, 16).flatMap((some) => {
    const pass = network.forward(some.map(({ point }) => point));
    return some.flatMap(({ point, target }, index) => read({ pass, row: 2 * index, point }, target));
  });
}

function calibrate(network: Network, trained: Polar[], heldOut: Polar[]): Calibration {
  const errors = readCases(network, heldOut, (place, target) =>
    measuredAt(place, target).map(({ name, read, wanted }) => ({
      name,
      size: Math.abs(read(place, 0) - wanted) / Math.exp(logSpread(place, name, 0)),
    })),
  );
  const byName = group(errors, ({ name }) => name);
  const onePerShape = trained.map(({ name, examples }) => ({ name, examples: examples.slice(0, 1) }));
  const distances = readCases(network, onePerShape, (place) => [shapeDistance(place, 0)]);
  return {
    factors: mapValues(SPREAD, (_, name) =>
      round(quantile(byName.get(name) ?? [], WITHIN_ONE, ({ size }) => size) ?? 1, 2),
    ),
    farthest: Math.round(Number(quantile(distances, USUAL_SHAPES))),
  };
}

export interface Training extends Schedule {
  /** The folder of the model to go on from. */
  from?: string;
}

/** Trains a model on all but the held-out polars, which set the scale of its spreads, and saves it in a folder. */
export function train(
  polars: Polar[],
  training: Training,
  folder: string,
  onStep: (step: number) => void,
): Network {
  const [heldOut, trained] = partition(polars, isHeldOut);
  const random = randomStream('train', polars.length);
  const network = new Network(true);
  if (training.from) readModel(training.from, network);
  else {
    randomize(network, random);
    fitWhitening(
      network,
      trained.map(({ examples }) => examples[0].cases[0].terms),
    );
  }
  for (const step of fit(
    network,
    trained.flatMap(({ examples }) => examples),
    training,
    random,
  ))
    onStep(step);

  const calibration = calibrate(network, trained, heldOut);
  const weights = network.layers.toBytes();
  const version = createHash('sha256')
    .update(weights)
    .update(JSON.stringify(calibration))
    .digest('hex')
    .slice(0, 12);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, MODEL_FILES.weights), weights);
  writeFileSync(
    join(folder, MODEL_FILES.description),
    `${JSON.stringify({ version, ...calibration }, null, 2)}\n`,
  );
  return network;
}
