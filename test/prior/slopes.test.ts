import { range } from 'd3-array';
import { expect, it } from 'vitest';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { cstSurfaces } from '../../src-shared/airfoil/cst.ts';
import { nacaSurfaces } from '../../src-shared/airfoil/naca.ts';
import type { Condition } from '../../src-shared/flow.ts';
import type { Output } from '../../src-shared/measures/point.ts';
import { type Prediction, predictedMean } from '../../src-shared/measures/prediction.ts';
import { addScaled, norm } from '../../src-shared/numerics/vector.ts';

const SHAPE = nacaSurfaces({ m: 3, p: 4, t: 13 });
const DIRECTIONS = range(10).map((moved) =>
  cstSurfaces({ weights: range(10).map((k) => Number(k === moved)), ends: { nose: 0, upper: 0, lower: 0 } }),
);
const CRUISE: Condition = {
  given: 'cl',
  value: 0.6,
  re: 7e5,
  reScaling: 'fixed',
  mach: 0,
  ncrit: 9,
  tripTop: 1,
  tripBottom: 1,
  flap: null,
};
const BAND = { ...CRUISE, band: { from: 0.2, to: 1 } };
const WANTED: Output[] = ['alpha', 'cl', 'cm', 'cpMin', 'clMax', 'stallAlpha'];
/** The network computes in single precision, so a shorter step would measure its rounding. */
const STEP = 4e-4;

it.each<[string, Partial<Condition>, Output[]?, typeof SHAPE?]>([
  ['a lift', {}],
  ['an angle, at speed', { given: 'alpha', value: 6, mach: 0.3 }],
  ['a band', BAND],
  ['an angle at a fixed Re sqrt(CL)', { given: 'alpha', value: 2, reScaling: 'sqrt-cl', re: 1.5e5 }],
  ["another point's angles", { given: 'alpha', alphaOf: BAND, tripTop: 0.05, reScaling: 'sqrt-cl' }],
  ['a flap', { flap: { hinge: 0.75, angle: 6 } }, ['hingeMoment']],
  ['a lift beyond the stall', { value: 1.7 }],
  ['an unusual shape', {}, [], nacaSurfaces({ m: 9, p: 8, t: 40 })],
])('gives the slopes that differences give, at %s', (_, change, more = [], shape = SHAPE) => {
  const [conditions, wanted] = [[{ ...CRUISE, ...change }], [[...WANTED, ...more]]];
  const [exact] = bundledPrior().slopes(shape, conditions, wanted, DIRECTIONS);
  const moved = DIRECTIONS.map((direction) =>
    [STEP, -STEP].map((step) => {
      const upper = addScaled(shape.upper.slice(), step, direction.upper);
      const lower = addScaled(shape.lower.slice(), step, direction.lower);
      const [prediction] = bundledPrior().predict({ upper, lower }, conditions, wanted);
      return prediction.samples ?? [prediction];
    }),
  );
  expect(exact).toHaveLength(moved[0][0].length);
  for (const [sample, { mean, logCdSpread, convergence }] of exact.entries()) {
    const check = (name: string, slopes: Float64Array, read: (prediction: Prediction) => number) => {
      const differences = Float64Array.from(
        moved,
        ([up, down]) => (read(up[sample]) - read(down[sample])) / (2 * STEP),
      );
      const size = norm(differences);
      expect(norm(addScaled(differences, -1, slopes)), name).toBeLessThan(0.01 * size + 2e-3);
    };
    for (const output of [...wanted[0], 'cd', 'transitionTop', 'transitionBottom'] as const)
      check(output, mean[output], (prediction) => predictedMean(prediction, output));
    check('spread', logCdSpread, ({ spread }) => spread.logCd);
    check('convergence', convergence, (prediction) => prediction.convergence);
  }
});

it('gives the same slopes whatever else is asked', () => {
  const conditions = [BAND, CRUISE, { ...BAND, re: 2e6 }, { ...BAND, ncrit: 4 }];
  const slopes = (some: Condition[]) =>
    bundledPrior().slopes(
      SHAPE,
      some,
      some.map(() => WANTED),
      DIRECTIONS,
    );
  expect(slopes(conditions)).toEqual(conditions.flatMap((condition) => slopes([condition])));
});
