import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Network } from './network.ts';
import type { Calibration } from './readings.ts';

/** A model's folder holds its weights as little-endian floats, and its `Description` as JSON. */
export const MODEL_FILES = { weights: 'weights.bin', description: 'model.json' };

export interface Description extends Calibration {
  /** A hash of the rest. */
  version: string;
}

export interface Model extends Description {
  network: Network;
}

export function readModel(folder: string, network = new Network()): Model {
  if (!network.layers.load(readFileSync(join(folder, MODEL_FILES.weights))))
    throw new Error(`The weights in ${folder} do not fit the prior's network.`);
  return { ...JSON.parse(readFileSync(join(folder, MODEL_FILES.description), 'utf8')), network };
}
