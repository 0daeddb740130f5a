import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Condition } from '../../src-shared/flow.ts';
import type { SweptPoint } from './sweep.ts';

/** One shape at one flow, swept through the stall: a line of a samples file. */
export interface Sample {
  name: string;
  surfaces: Surfaces;
  setting: Condition;
  angles: number[];
  /** Null where XFOIL failed. */
  points: (SweptPoint | null)[];
}

/** A last line that a killed run left unfinished is ignored. */
export function* readSamples(path: string): Generator<Sample> {
  const bytes = readFileSync(path);
  for (let from = 0, to = bytes.indexOf('\n'); to >= 0; from = to + 1, to = bytes.indexOf('\n', from)) {
    const { surfaces, ...rest } = JSON.parse(bytes.toString('utf8', from, to));
    yield {
      ...rest,
      surfaces: { upper: new Float64Array(surfaces.upper), lower: new Float64Array(surfaces.lower) },
    };
  }
}

/** Readies a file for more samples, and returns the names of those that it already has. */
export function resumeSamples(path: string): Set<string> {
  if (!existsSync(path)) return new Set();
  truncateSync(path, readFileSync(path).lastIndexOf('\n') + 1);
  return new Set(Array.from(readSamples(path), ({ name }) => name));
}

export function appendSample(path: string, sample: Sample): void {
  const rounded = (heights: Float64Array): number[] => Array.from(heights, (y) => Number(y.toFixed(8)));
  const surfaces = { upper: rounded(sample.surfaces.upper), lower: rounded(sample.surfaces.lower) };
  appendFileSync(path, `${JSON.stringify({ ...sample, surfaces })}\n`);
}
