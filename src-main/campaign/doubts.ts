import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import type { Coefficients, Condition, Performance } from '../../src-shared/flow.ts';
import { measureInWords, namesOf, statedValue } from '../../src-shared/measures/measure.ts';
import { COEFFICIENTS, OUTPUTS } from '../../src-shared/measures/point.ts';
import { coefficientsOf } from '../../src-shared/measures/prediction.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';

/** A reason to look at a value again. A measurement may surprise, so the expert can stand by it. */
export interface Doubt {
  text: string;
  /** 1 where the value, if a slip, would make the section seem far better than it is; -1 far worse. */
  bias: 1 | 0 | -1;
}

/** What sections show short of deep stall. */
const USUAL = { alpha: [-25, 30], cl: [-2, 3.5], cd: [0.002, 0.3], cm: [-0.6, 0.3] };
/** Far beyond what parts a tunnel from XFOIL, and short of a slipped decimal mark. */
const SURPRISE = { dragFactor: 3, alpha: 5, cl: 0.5, cm: 0.08 };

/** Null where the prior does not trust itself. */
export function expectedAt(surfaces: Surfaces, condition: Condition): Performance | null {
  const [prediction] = bundledPrior().predict(surfaces, [condition], [namesOf(OUTPUTS)]);
  return prediction.convergence > 0.5 ? coefficientsOf(prediction) : null;
}

export function doubtsAbout(measured: Coefficients, surfaces: Surfaces, condition: Condition): Doubt[] {
  const expected = expectedAt(surfaces, condition);
  return COEFFICIENTS.filter((name) => name !== condition.given).flatMap((name): Doubt | [] => {
    const measure = OUTPUTS[name];
    const [value, [low, high]] = [measured[name], USUAL[name]];
    const shown = (number: number): string => measureInWords(measure, number, 2);
    const lessDrag = (reference: number): 1 | -1 => (value < reference ? 1 : -1);
    if (value < low || value > high) {
      const bias = name === 'cd' ? lessDrag(low) : name === 'cl' ? (value > high ? 1 : -1) : 0;
      return {
        text: `${statedValue(measure, value)} is outside the usual ${shown(low)} to ${shown(high)}.`,
        bias,
      };
    }
    if (!expected) return [];
    const isSurprising =
      name === 'cd'
        ? Math.max(value / expected.cd, expected.cd / value) > SURPRISE.dragFactor
        : Math.abs(value - expected[name]) > SURPRISE[name];
    const text = `${statedValue(measure, value)} is far from the predicted ${shown(expected[name])}.`;
    return isSurprising ? { text, bias: name === 'cd' ? lessDrag(expected.cd) : 0 } : [];
  });
}
