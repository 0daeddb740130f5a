import { range } from 'd3-array';
import { omit } from 'es-toolkit';
import type { Coefficients, Condition, Performance } from './flow.ts';
import { tidy } from './formats/numbers.ts';
import { fieldsFor, namesOf } from './measures/measure.ts';
import { OUTPUTS } from './measures/point.ts';

/** Stored results hold this many, so it is part of their format. */
export const BAND_SAMPLES = 9;

/** A band's evenly spaced conditions, from one end to the other. Any other condition is its own one sample. */
export function samplesOf(condition: Condition): Condition[] {
  const { band, alphaOf } = condition;
  if (alphaOf?.band) return samplesOf(alphaOf).map((leader) => ({ ...condition, alphaOf: leader }));
  if (!band) return [condition];
  const step = (band.to - band.from) / (BAND_SAMPLES - 1);
  return range(BAND_SAMPLES).map((place) => ({
    ...omit(condition, ['band']),
    value: tidy(band.from + place * step),
  }));
}

/** A condition that follows another's angles, once those are known. */
export function atAngles(condition: Condition, alphas: readonly number[]): Condition[] {
  return alphas.map((value) => ({ ...omit(condition, ['alphaOf']), value }));
}

/** In the order of `samplesOf`. */
export function samplesIn(performance: Performance): readonly Coefficients[] {
  return performance.samples ?? [performance];
}

/** By the trapezoid rule. */
export function meanOver<Sample>(
  samples: readonly Sample[],
  read: (sample: Sample, place: number) => number,
): number {
  const last = samples.length - 1;
  if (last === 0) return read(samples[0], 0);
  let sum = (read(samples[0], 0) + read(samples[last], last)) / 2;
  for (let place = 1; place < last; place++) sum += read(samples[place], place);
  return sum / last;
}

/** An operating point's performance from that at each of its samples. */
export function overBand(samples: Coefficients[]): Performance {
  if (samples.length === 1) return samples[0];
  const outputs = namesOf(OUTPUTS).filter((output) =>
    samples.every((sample) => sample[output] !== undefined),
  );
  const means = fieldsFor(outputs, (output) =>
    tidy(
      meanOver(samples, (sample) => Number(sample[output])),
      6,
    ),
  );
  return { ...means, samples };
}
