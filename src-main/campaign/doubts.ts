import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Coefficients, Condition, Performance } from '../../src-shared/flow.ts';
import { measureInWords, namesOf, statedValue } from '../../src-shared/measures/measure.ts';
import { OUTPUTS, type Output, type OutputMeasure } from '../../src-shared/measures/point.ts';
import { coefficientsOf } from '../../src-shared/measures/prediction.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';

/** A reason to look at a value again. A measurement may surprise, so the expert can stand by it. */
export interface Doubt {
  text: string;
  /** 1 where the value, if a slip, would make the section seem far better than it is; -1 far worse. */
  bias: 1 | 0 | -1;
}

/** What sections show short of deep stall. */
const USUAL: Partial<Record<Output, [number, number]>> = {
  alpha: [-25, 30],
  cl: [-2, 3.5],
  cd: [0.002, 0.3],
  cm: [-0.6, 0.3],
};
/** Far beyond what parts a tunnel from XFOIL, and short of a slipped decimal mark. */
const SURPRISE = { spreads: 2.5, share: 0.5, factor: 3 };

/** Null where the prior does not trust itself. */
export function expectedAt(surfaces: Surfaces, condition: Condition): Performance | null {
  const [prediction] = bundledPrior().predict(surfaces, [condition], [namesOf(OUTPUTS)]);
  return prediction.convergence > 0.5 ? coefficientsOf(prediction) : null;
}

function isFar({ spread, logarithmic }: OutputMeasure, value: number, expected: number): boolean {
  if (logarithmic) return Math.max(value / expected, expected / value) > SURPRISE.factor;
  return (
    Math.abs(value - expected) > Math.max(SURPRISE.spreads * spread, SURPRISE.share * Math.abs(expected))
  );
}

/** Only the outputs that are `asked` can matter. */
export function doubtsAbout(
  measured: Coefficients,
  asked: Output[],
  surfaces: Surfaces,
  condition: Condition,
): Doubt[] {
  const expected = expectedAt(surfaces, condition);
  return asked.flatMap((name): Doubt | [] => {
    const measure = OUTPUTS[name];
    const [value, predicted] = [Number(measured[name]), expected?.[name]];
    const [low, high] = USUAL[name] ?? [-Infinity, Infinity];
    const shown = (number: number): string => measureInWords(measure, number, 2);
    const doubt = (words: string, reference: number): Doubt => ({
      text: `${statedValue(measure, value)} is ${words}.`,
      bias: measure.better ? (measure.better * (value - reference) > 0 ? 1 : -1) : 0,
    });
    if (value < low || value > high) return doubt(`outside the usual ${shown(low)} to ${shown(high)}`, low);
    const isSurprising = predicted !== undefined && isFar(measure, value, predicted);
    return isSurprising ? doubt(`far from the predicted ${shown(predicted)}`, predicted) : [];
  });
}
