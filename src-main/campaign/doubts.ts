import type { Surfaces } from '../../src-shared/airfoil/section.ts';
import { COEFFICIENT_NAMES, COEFFICIENTS, statedValue } from '../../src-shared/campaign/gate.ts';
import type { Coefficients, Condition } from '../../src-shared/flow.ts';
import { formatNumber, withUnit } from '../../src-shared/format.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';

/** A reason to look at a value again. A measurement may surprise, so the expert can stand by it. */
export interface Doubt {
  text: string;
  /** 1 where the value, if a slip, would make the section seem far better than it is; -1 far worse. */
  bias: 1 | 0 | -1;
}

/** Far beyond what parts a tunnel from XFOIL, and short of a slipped decimal mark. */
const SURPRISE = { dragFactor: 3, alpha: 5, cl: 0.5, cm: 0.08 };

/** Null where the prior does not trust itself. */
export function expectedAt(surfaces: Surfaces, condition: Condition): Coefficients | null {
  const [{ alpha, cl, cm, logCd, convergence }] = bundledPrior().predict(surfaces, [condition]);
  return convergence > 0.5 ? { alpha, cl, cm, cd: Math.exp(logCd) } : null;
}

export function doubtsAbout(measured: Coefficients, surfaces: Surfaces, condition: Condition): Doubt[] {
  const expected = expectedAt(surfaces, condition);
  return COEFFICIENT_NAMES.filter((name) => name !== condition.given).flatMap((name): Doubt | [] => {
    const { unit, usual } = COEFFICIENTS[name];
    const [value, [low, high]] = [measured[name], usual];
    const shown = (number: number): string => withUnit(formatNumber(number, 2), unit);
    const lessDrag = (reference: number): 1 | -1 => (value < reference ? 1 : -1);
    if (value < low || value > high) {
      const bias = name === 'cd' ? lessDrag(low) : name === 'cl' ? (value > high ? 1 : -1) : 0;
      return {
        text: `${statedValue(name, value)} is outside the usual ${shown(low)} to ${shown(high)}.`,
        bias,
      };
    }
    if (!expected) return [];
    const isSurprising =
      name === 'cd'
        ? Math.max(value / expected.cd, expected.cd / value) > SURPRISE.dragFactor
        : Math.abs(value - expected[name]) > SURPRISE[name];
    const text = `${statedValue(name, value)} is far from the predicted ${shown(expected[name])}.`;
    return isSurprising ? { text, bias: name === 'cd' ? lessDrag(expected.cd) : 0 } : [];
  });
}
