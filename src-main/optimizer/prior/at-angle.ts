import { clamp } from 'es-toolkit';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import { closureOf } from './closure.ts';
import { type Case, describeCase, FEATURE_COUNT, mirrored } from './features.ts';
import type { Model } from './model.ts';
import { blankTraces, EVEN, forward, ODD, UNIT } from './network.ts';

/** A feature this share of its range outside the training set adds one `UNIT` to each spread. */
const NOVELTY_SCALE = 0.1;

/** Moves features back into the range that the network knows, and returns how far out they were, squared. */
function confine(features: Float64Array, lowest: number[], highest: number[]): number {
  let novelty = 0;
  for (let index = 0; index < FEATURE_COUNT; index++) {
    const value = features[index];
    if (value >= lowest[index] && value <= highest[index]) continue;
    features[index] = value < lowest[index] ? lowest[index] : highest[index];
    novelty += ((value - features[index]) / (NOVELTY_SCALE * (highest[index] - lowest[index]))) ** 2;
  }
  return novelty;
}

function spreadOf(logSpread: number, novelty: number): number {
  return Math.sqrt(Math.exp(2 * Math.min(logSpread, 3)) + novelty);
}

export type AtAngle = (point: Case) => Prediction;

/** One pass through the network. */
export function atAngle({ tuning, layers, lowest, highest }: Model): AtAngle {
  const closure = closureOf(tuning);
  const inputs = mirrored(FEATURE_COUNT);
  const traces = blankTraces(layers, 1);
  return (point) => {
    const theory = describeCase(point, closure, inputs, 0);
    const novelty =
      confine(inputs.even, lowest.even, highest.even) + confine(inputs.odd, lowest.odd, highest.odd);
    const { even, odd } = forward(layers, inputs, 1, traces);
    return {
      alpha: point.alpha,
      cl: theory.cl + UNIT.cl * odd[ODD.cl],
      logCd: theory.logCd + UNIT.logCd * even[EVEN.logCd],
      cm: theory.cm + UNIT.cm * odd[ODD.cm],
      transitionTop: clamp(UNIT.transition * (even[EVEN.transition] + odd[ODD.transition]), 0, 1),
      transitionBottom: clamp(UNIT.transition * (even[EVEN.transition] - odd[ODD.transition]), 0, 1),
      spread: {
        alpha: 0,
        cl: UNIT.cl * spreadOf(even[EVEN.clSpread], novelty),
        logCd: UNIT.logCd * spreadOf(even[EVEN.logCdSpread], novelty),
        cm: UNIT.cm * spreadOf(even[EVEN.cmSpread], novelty),
      },
      convergence: 1 / (1 + Math.exp(-even[EVEN.convergence])),
    };
  };
}
