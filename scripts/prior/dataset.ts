import { maxBy } from 'es-toolkit';
import type { Case } from '../../src-main/optimizer/prior/inputs.ts';
import type { Stall } from '../../src-main/optimizer/prior/stall.ts';
import { shapeTerms } from '../../src-main/optimizer/prior/thin-airfoil.ts';
import type { Coefficients } from '../../src-shared/flow.ts';
import { type Random, randomStream, uniform } from '../../src-shared/random.ts';
import { stallOf, withoutFalse } from './polars.ts';
import type { Sample } from './samples.ts';
import type { SweptPoint } from './sweep.ts';

/** What the network should say of a case. */
export interface Target {
  convergence: number;
  stall: Stall | null;
  solved?: Coefficients & { logPeaks: number[] };
  /** For each surface in turn: speeds, then scaled momentum thicknesses, then scaled shape factors. */
  layers?: Float32Array;
  /** Of a lift that cannot be reached: values that lead a search back to those that can. */
  beyond?: { alpha: number; logCd: number; cm: number };
}

/** A point of a sweep, asked for by its angle, by its lift, or either way. */
export interface Example {
  cases: Case[];
  target: Target;
}

export interface Polar {
  name: string;
  examples: Example[];
}

/** For each unit of lift beyond the greatest. */
const BEYOND = { logCd: 3, alpha: 10 };
/** A campaign tries again where a sweep does not, so a failure short of a later success is only half of one. */
const RETRIED = 0.5;

function targetOf({ upper, lower, ...coefficients }: SweptPoint, re: number, stall: Stall | null): Target {
  const layers = [upper, lower].flatMap(({ speed, logThickness, shapeFactor }) => [
    ...speed,
    ...logThickness.map((value) => (value + Math.log(re) / 2 + 0.8) / 1.5),
    ...shapeFactor.map((value) => 1.5 * Math.log(Math.max(value, 1) / 2.4)),
  ]);
  const logPeaks = [upper, lower].map(({ peakSpeed }) => Math.log(Math.max(peakSpeed, 0.1)));
  return { convergence: 1, stall, solved: { ...coefficients, logPeaks }, layers: new Float32Array(layers) };
}

function beyondStall(top: Coefficients, stall: Stall, random: Random): { cl: number; target: Target } {
  const miss = 0.02 + uniform(random, 0, 1.1) ** 2;
  const logCd = Math.log(top.cd) + BEYOND.logCd * Math.tanh(miss);
  const beyond = { alpha: stall.stallAlpha + BEYOND.alpha * miss, logCd, cm: top.cm };
  return { cl: stall.clMax + miss, target: { convergence: 0, stall: null, beyond } };
}

export function polarOf({ name, surfaces, setting, angles, points }: Sample): Polar {
  const terms = shapeTerms(surfaces, setting.flap);
  const caseAt = (given: Case['given'], value: number): Case => ({
    terms,
    condition: setting,
    re: setting.re,
    given,
    value,
  });
  const solved = withoutFalse(
    points.filter((point) => point !== null),
    setting.re,
  );
  const stall = stallOf(solved);
  const isRising = (point: Coefficients): boolean =>
    point.alpha <= (stall?.stallAlpha ?? Infinity) &&
    solved.every(({ alpha, cl }) => alpha >= point.alpha || cl < point.cl);

  const examples = points.map((point, index): Example => {
    const cases = [caseAt('alpha', angles[index])];
    if (point && solved.includes(point)) {
      if (isRising(point)) cases.push(caseAt('cl', point.cl));
      return { cases, target: targetOf(point, setting.re, stall) };
    }
    const below = solved.findLast(({ alpha }) => alpha < angles[index]);
    const above = solved.find(({ alpha }) => alpha > angles[index]);
    if (below && above && isRising(above)) cases.push(caseAt('cl', (below.cl + above.cl) / 2));
    return { cases, target: { convergence: above ? RETRIED : 0, stall } };
  });
  const top = maxBy(solved.filter(isRising), ({ cl }) => cl);
  if (stall && top) {
    const { cl, target } = beyondStall(top, stall, randomStream('beyond', name));
    examples.push({ cases: [caseAt('cl', cl)], target });
  }
  return { name, examples };
}
