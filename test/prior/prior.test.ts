import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { predictPolar } from '../../src-main/optimizer/prior/polar.ts';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import { nacaSection, nacaSurfaces } from '../../src-shared/airfoil/naca.ts';
import { STATIONS } from '../../src-shared/airfoil/section.ts';
import { type Condition, isSolved } from '../../src-shared/flow.ts';

const DIGITS = { m: 3, p: 4, t: 13 };
const SHAPE = nacaSurfaces(DIGITS);
const CRUISE: Condition = {
  given: 'alpha',
  value: 3,
  re: 7e5,
  reScaling: 'fixed',
  mach: 0,
  ncrit: 9,
  tripTop: 1,
  tripBottom: 1,
  flap: null,
};

const predict = (change: Partial<Condition>, surfaces = SHAPE) =>
  bundledPrior().predict(surfaces, [{ ...CRUISE, ...change }])[0];
const between = (min: number, max: number) => fc.double({ min, max, noNaN: true });
const shapes = fc
  .record({ m: between(0, 6), p: between(2, 6), t: between(9, 18) })
  .map((digits) => nacaSurfaces(digits));

describe('against XFOIL', () => {
  it.each<[string, Partial<Condition>]>([
    ['a given angle', {}],
    ['a given lift', { given: 'cl', value: 0.8, re: 3e6, ncrit: 6 }],
    ['a fixed Re sqrt(CL)', { reScaling: 'sqrt-cl', re: 1.5e5, value: 0 }],
    ['trips', { tripTop: 0.05, tripBottom: 0.3 }],
    ['a Mach number', { mach: 0.4, re: 5e6 }],
    ['a flap', { flap: { hinge: 0.75, angle: 5 }, value: 1, re: 2e6 }],
  ])('is close with %s', async (_, change) => {
    const flow = { ...CRUISE, ...change };
    const section = deflectFlap(nacaSection(DIGITS), flow.flap);
    const { result } = await new Xfoil().solve([{ section, flow }], new AbortController().signal);
    const [solved] = result.map(({ point }) => point).filter(isSolved);
    const predicted = predict(change);
    expect(Math.abs(predicted.alpha - solved.alpha)).toBeLessThan(0.4);
    expect(Math.abs(predicted.cl - solved.cl)).toBeLessThan(0.04);
    expect(Math.abs(predicted.logCd - Math.log(solved.cd))).toBeLessThan(0.08);
    expect(Math.abs(predicted.cm - solved.cm)).toBeLessThan(0.01);
    expect(Math.abs(predicted.transitionTop - Number(solved.transitionTop))).toBeLessThan(0.08);
    expect(predicted.convergence).toBeGreaterThan(0.6);
  });
});

describe('a prediction', () => {
  it('is mirrored when the flow is turned upside down', () => {
    const mirrors = fc.property(
      shapes,
      between(-5, 12),
      between(-8, 8),
      between(0.1, 1),
      (shape, value, angle, trip) => {
        const upright = predict({ value, tripTop: trip, flap: { hinge: 0.8, angle } }, shape);
        const inverted = predict(
          { value: -value, tripBottom: trip, flap: { hinge: 0.8, angle: -angle } },
          { upper: shape.lower.map((y) => -y), lower: shape.upper.map((y) => -y) },
        );
        expect(inverted.cl).toBeCloseTo(-upright.cl, 9);
        expect(inverted.cm).toBeCloseTo(-upright.cm, 9);
        expect(inverted.logCd).toBeCloseTo(upright.logCd, 9);
        expect(inverted.transitionBottom).toBeCloseTo(upright.transitionTop, 9);
      },
    );
    return fc.assert(mirrors, { seed: 1 });
  });

  it('is nearly the same whether the angle or the lift is given', () => {
    const agrees = fc.property(shapes, between(-1, 5), (shape, value) => {
      const byAngle = predict({ value }, shape);
      const byLift = predict({ given: 'cl', value: byAngle.cl }, shape);
      expect(Math.abs(byLift.alpha - value)).toBeLessThan(3 * byLift.spread.alpha);
      expect(Math.abs(byLift.logCd - byAngle.logCd)).toBeLessThan(3 * byLift.spread.logCd);
      expect([byAngle.spread.alpha, byLift.spread.cl]).toEqual([0, 0]);
    });
    return fc.assert(agrees, { seed: 2 });
  });

  it('is finite for any shape and flow', () => {
    const wild = fc.record({ m: between(-30, 30), p: between(0.2, 9.8), t: between(0, 90) });
    const conditions = fc.record({
      given: fc.constantFrom('alpha', 'cl'),
      value: between(-90, 90),
      re: between(1, 1e10),
      reScaling: fc.constantFrom('fixed', 'sqrt-cl'),
      mach: between(0, 1),
      ncrit: between(0, 30),
      tripTop: between(0, 1),
      flap: fc.option(fc.record({ hinge: between(0, 1), angle: between(-60, 60) })),
    });
    const finite = fc.property(wild, conditions, (digits, condition) => {
      const { spread, ...rest } = predict(condition, nacaSurfaces(digits));
      expect([...Object.values(rest), ...Object.values(spread)].every(Number.isFinite)).toBe(true);
    });
    return fc.assert(finite, { seed: 3, numRuns: 1000 });
  });

  it('does not depend on what else was asked', () => {
    const changes = [{ flap: { hinge: 0.7, angle: 6 } }, {}, { value: 5 }];
    const together = bundledPrior().predict(
      SHAPE,
      changes.map((change) => ({ ...CRUISE, ...change })),
    );
    expect(together).toEqual(changes.map((change) => predict(change)));
  });

  it('gives no chance to a lift beyond the stall', () => {
    const beyond = predict({ given: 'cl', value: 2.4 });
    expect(beyond.convergence).toBeLessThan(0.01);
    expect(beyond.logCd).toBeGreaterThan(predict({ given: 'cl', value: 1.4 }).logCd + 1);
  });

  const rippled = {
    ...SHAPE,
    upper: SHAPE.upper.map((y, index) => y + 0.006 * Math.sin(10 * Math.PI * STATIONS[index])),
  };
  it.each<[string, Partial<Condition>, typeof SHAPE]>([
    ['a very low Re', { re: 5e3 }, SHAPE],
    ['a very high Re', { re: 2e8 }, SHAPE],
    ['a transonic flow', { mach: 0.8 }, SHAPE],
    ['deep stall', { value: 30 }, SHAPE],
    ['a very thick section', {}, nacaSurfaces({ ...DIGITS, t: 55 })],
    ['a rippled surface', {}, rippled],
  ])('owns up to %s', (_, change, surfaces) => {
    expect(predict(change, surfaces).spread.logCd).toBeGreaterThan(4 * predict({}).spread.logCd);
  });
});

describe('a predicted polar', () => {
  it('runs from negative lift to the stall', () => {
    const polar = predictPolar(SHAPE, { ...CRUISE, given: 'cl', value: 0.5 });
    expect(polar[0].cl).toBeLessThan(0);
    expect(Math.max(...polar.map(({ cl }) => cl))).toBeGreaterThan(1.3);
    expect(polar).toContainEqual(predict({}));
  });

  it('leaves out negative lift when Re sqrt(CL) is held', () => {
    expect(predictPolar(SHAPE, { ...CRUISE, reScaling: 'sqrt-cl' })[0].cl).toBeGreaterThan(0);
  });

  it('is empty far outside the trained range', () => {
    expect(predictPolar(SHAPE, { ...CRUISE, re: 500 })).toEqual([]);
  });
});
