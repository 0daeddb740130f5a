import { expect, test } from 'vitest';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { samplesOf } from '../../src-shared/band.ts';
import type { Condition } from '../../src-shared/flow.ts';
import { coefficientsOf } from '../../src-shared/measures/prediction.ts';

const AIR = {
  re: 4e5,
  reScaling: 'fixed',
  mach: 0,
  ncrit: 9,
  tripTop: 1,
  tripBottom: 1,
  flap: null,
} as const;
const BAND: Condition = { ...AIR, given: 'cl', value: 0.6, band: { from: 0.2, to: 1 } };
const predict = (name: string, ...conditions: Condition[]) =>
  bundledPrior().predict(surfacesOf(nacaByName(name).section), conditions, [['clMax']]);

test.each(['fixed', 'sqrt-cl'] as const)(
  'a band at %s Re is predicted as its lifts are, one by one',
  (reScaling) => {
    const [band] = predict('naca2410', { ...BAND, reScaling });
    const alone = predict('naca2410', ...samplesOf({ ...BAND, reScaling }));
    expect(band.samples).toHaveLength(alone.length);
    for (const [place, sample] of (band.samples ?? []).entries()) {
      expect(sample.cl).toBe(alone[place].cl);
      expect(sample.alpha).toBeCloseTo(alone[place].alpha, 1);
      expect(Math.abs(sample.logCd - alone[place].logCd)).toBeLessThan(0.01);
    }
    expect(coefficientsOf(band).cl).toBeCloseTo(0.6, 6);
  },
);

test('a band that runs past the stall is not expected to solve', () => {
  const [{ convergence, logCd }] = predict('naca0009', { ...BAND, value: 1, band: { from: 0.4, to: 1.6 } });
  expect(convergence).toBeLessThan(0.05);
  expect(logCd).toBeLessThan(0);
});

test("a point takes its leader's angles, in its own flow", () => {
  const tripped: Condition = { ...AIR, given: 'alpha', value: 0, tripTop: 0.05, alphaOf: BAND };
  const [clean, rough] = predict('naca4415', BAND, tripped);
  expect(rough.samples?.map(({ alpha }) => alpha)).toEqual(clean.samples?.map(({ alpha }) => alpha));
  expect(rough.cl).toBeLessThan(clean.cl);
  expect(rough.logCd).toBeGreaterThan(clean.logCd + 0.2);
});

test.each([
  ['naca2412', 1e6, 15.25, 1.524],
  ['naca0012', 2e5, 11.75, 1.101],
  ['naca4418', 6e6, 18.75, 1.864],
  ['naca6409', 1.5e5, 8.5, 1.502],
  ['naca1408', 5e5, 10, 1.066],
  ['naca6415', 7e5, 13, 1.762],
])("%s at Re %d stalls near XFOIL's %d degrees and CL %d", (name, re, alpha, cl) => {
  const [wanted, unwanted] = predict(name, { ...BAND, re }, { ...BAND, re });
  expect(Math.abs(Number(wanted.stallAlpha) - alpha)).toBeLessThan(
    Math.max(1.6, 2 * wanted.spread.stallAlpha),
  );
  expect(Math.abs(Number(wanted.clMax) - cl)).toBeLessThan(0.07);
  expect(unwanted.clMax).toBeUndefined();
});
