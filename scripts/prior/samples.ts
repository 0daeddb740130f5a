import { appendFileSync, existsSync, readFileSync, truncateSync } from 'node:fs';
import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Coefficients, Condition } from '../../src-shared/flow.ts';

/** One shape at one flow and several angles, with XFOIL's answers: a line of a samples file. */
export interface Sample {
  name: string;
  surfaces: Surfaces;
  conditions: Condition[];
  /** Null where XFOIL gave no confirmed result. */
  results: (Coefficients | null)[];
}

/** A last line that a killed run left unfinished is ignored. */
export function readSamples(path: string): Sample[] {
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  return lines.map((line) => {
    const { surfaces, ...rest } = JSON.parse(line);
    return {
      ...rest,
      surfaces: { upper: new Float64Array(surfaces.upper), lower: new Float64Array(surfaces.lower) },
    };
  });
}

/** Readies a file for more samples, and returns those that it already has. */
export function resumeSamples(path: string): Sample[] {
  if (!existsSync(path)) return [];
  truncateSync(path, readFileSync(path).lastIndexOf('\n') + 1);
  return readSamples(path);
}

export function appendSample(path: string, sample: Sample): void {
  const rounded = (heights: Float64Array): number[] => Array.from(heights, (y) => Number(y.toFixed(8)));
  const surfaces = { upper: rounded(sample.surfaces.upper), lower: rounded(sample.surfaces.lower) };
  appendFileSync(path, `${JSON.stringify({ ...sample, surfaces })}\n`);
}
