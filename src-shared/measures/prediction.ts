import { mapValues } from 'es-toolkit';
import { overBand } from '../band.ts';
import type { Coefficients, Performance } from '../flow.ts';
import { OUTPUTS, type Output } from './point.ts';

/** The angle is in degrees, and `logCd` is a natural logarithm. */
interface Forces {
  alpha: number;
  cl: number;
  logCd: number;
  cm: number;
}

/** Always finite. A lift beyond the stall gives a drag and an angle that go on rising, and a `convergence` near 0. */
export interface Prediction extends Forces, Partial<Omit<Coefficients, keyof Forces | 'cd'>> {
  transitionTop: number;
  transitionBottom: number;
  /** The standard deviation of each error; 0 for the value that was given. */
  spread: Forces & Partial<Record<Output, number>>;
  /** The chance that XFOIL gives a confirmed result here. */
  convergence: number;
  /** Over a band, the rest are the means of these. */
  samples?: Prediction[];
}

/** An output whose error the prior does not estimate is taken to err by this share of its usual spread. */
const ROUGH_SHARE = 0.3;

/** An output as it is modelled: its logarithm, where its entry says so. */
export function toModelled(output: Output, value: number): number {
  return OUTPUTS[output].logarithmic ? Math.log(value) : value;
}

export function fromModelled(output: Output, value: number): number {
  return OUTPUTS[output].logarithmic ? Math.exp(value) : value;
}

/** As it is modelled. */
export function predictedMean(prediction: Prediction, output: Output): number {
  return output === 'cd' ? prediction.logCd : (prediction[output] ?? Number.NaN);
}

export function predictedSd({ spread }: Prediction, output: Output): number {
  return output === 'cd' ? spread.logCd : (spread[output] ?? ROUGH_SHARE * OUTPUTS[output].spread);
}

/** Its outputs, each moved by so many standard deviations: towards the better, or else upwards. */
export function coefficientsOf(prediction: Prediction, deviations = 0): Performance {
  if (prediction.samples)
    return overBand(prediction.samples.map((sample) => coefficientsOf(sample, deviations)));
  return mapValues(OUTPUTS, ({ better = 1 }, output) => {
    const shift = deviations * better * predictedSd(prediction, output);
    return fromModelled(output, predictedMean(prediction, output) + shift);
  });
}
