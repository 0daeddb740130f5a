import { readFileSync } from 'node:fs';
import type { Tuning } from './closure.ts';
import { FEATURE_COUNT, type Mirrored } from './features.ts';
import type { Layer } from './network.ts';

type Parts = Record<keyof Mirrored, number[]>;

/** A weights file. */
export interface StoredModel {
  version: string;
  tuning: Tuning;
  layers: (Parts & { bias: number[] })[];
  /** The bounds of each feature over the training set. */
  lowest: Parts;
  highest: Parts;
}

export interface Model extends Omit<StoredModel, 'layers'> {
  layers: Layer[];
}

export function readModel(path: string): Model {
  const stored: StoredModel = JSON.parse(readFileSync(path, 'utf8'));
  const layers = stored.layers.map(({ even, odd, bias }, depth): Layer => {
    const size = { inputs: stored.layers[depth - 1]?.bias.length ?? FEATURE_COUNT, outputs: bias.length };
    return {
      even: { values: new Float64Array(even), ...size },
      odd: { values: new Float64Array(odd), ...size },
      bias: new Float64Array(bias),
    };
  });
  return { ...stored, layers };
}
