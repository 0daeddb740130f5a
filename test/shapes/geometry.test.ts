import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cstSection, cstSurfaces } from '../../src-shared/airfoil/cst.ts';
import { fitCst } from '../../src-shared/airfoil/cst-fit.ts';
import { curvature } from '../../src-shared/airfoil/curvature.ts';
import { clearance, measureShape, thicknessAt } from '../../src-shared/airfoil/features.ts';
import { deflectFlap } from '../../src-shared/airfoil/flap.ts';
import { nacaByName, nacaName, nacaSection, nacaSurfaces } from '../../src-shared/airfoil/naca.ts';
import { resample } from '../../src-shared/airfoil/resample.ts';
import type { Section } from '../../src-shared/airfoil/section.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';

const between = (min: number, max: number) =>
  fc.integer({ min: 0, max: 1000 }).map((i) => min + ((max - min) * i) / 1000);
const digits = fc.record({ m: between(0, 8), p: between(2, 7), t: between(6, 30) });
const SEEDED = { seed: 1, numRuns: 30 };
const naca = (name: string) => nacaByName(`naca${name}`).section;

function turned(section: Section, degrees: number, dy: number): Section {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return section.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin + dy]);
}

describe('NACA sections', () => {
  test('measure as their digits say', async () => {
    await fc.assert(
      fc.property(digits, ({ m, p, t }) => {
        const shape = measureShape(nacaSurfaces({ m, p, t }));
        expect(Math.abs(shape.thickness - t / 100)).toBeLessThan(1e-4);
        expect(shape.thicknessPosition).toBeCloseTo(0.3, 2);
        expect(Math.abs(shape.camber - m / 100)).toBeLessThan(1e-4);
        if (m > 0) expect(Math.abs(shape.camberPosition - p / 10)).toBeLessThan(0.015);
        expect(shape.noseRadius / (1.1019 * (t / 100) ** 2)).toBeCloseTo(1, 2);
      }),
      SEEDED,
    );
  });

  test('NACA 0012 has its published ordinates and wedge', () => {
    const surfaces = surfacesOf(naca('0012'));
    expect(thicknessAt(surfaces, 0.05)).toBeCloseTo(2 * 0.03555, 4);
    expect(thicknessAt(surfaces, 0.7)).toBeCloseTo(2 * 0.03664, 4);
    expect(measureShape(surfaces).trailingEdgeAngle).toBeCloseTo(15.97, 1);
  });

  test('names go both ways, and a bad one says why', () => {
    expect(nacaByName('NACA 0009').name).toBe('NACA 0009');
    expect(nacaName({ m: 5.5, p: 4, t: 9.254 })).toBe('NACA (5.5)(4)(9.25)');
    expect(() => nacaByName('naca230121')).toThrow('not a NACA name');
    expect(() => nacaByName('naca2400')).toThrow('no thickness');
  });
});

describe('outlines', () => {
  test('surfaces survive resampling to few points, and repeated points', async () => {
    await fc.assert(
      fc.property(digits, fc.integer({ min: 100, max: 400 }), (shape, count) => {
        const points = resample(nacaSection(shape), count);
        expect(points).toHaveLength(count);
        const { upper } = surfacesOf(points.flatMap((point) => [point, point]));
        const errors = nacaSurfaces(shape).upper.map((y, i) => (i < 3 ? 0 : Math.abs(y - upper[i])));
        expect(Math.max(...errors)).toBeLessThan(2e-4);
      }),
      SEEDED,
    );
  });

  test('an ellipse has its known curvature on both surfaces', () => {
    const angles = Array.from({ length: 401 }, (_, i) => (Math.PI * i) / 200);
    const ellipse = angles.map((angle) => [0.5 + 0.5 * Math.cos(angle), 0.1 * Math.sin(angle)] as const);
    for (const surface of Object.values(curvature(ellipse))) {
      expect(surface.curvature[0] / 50).toBeCloseTo(1, 1);
      expect(surface.curvature[surface.x.findIndex((x) => x > 0.49)]).toBeCloseTo(0.4, 2);
    }
  });
});

describe('CST fit', () => {
  test('recovers a shape of its own family', () => {
    const shape = fitCst(naca('4412'), 7);
    const again = fitCst(cstSection(shape), 7);
    expect(again.maxError).toBeLessThan(3e-5);
    for (const [i, weight] of shape.weights.entries())
      expect(Math.abs(again.weights[i] - weight)).toBeLessThan(0.01);
  });

  test('keeps the trailing-edge gap, and errs less at a higher order', () => {
    const section = naca('6409');
    const [low, high] = [3, 11].map((order) => fitCst(section, order));
    expect(high.ends.upper - high.ends.lower).toBeCloseTo(2 * section[0][1], 9);
    expect(high.rmsError).toBeLessThan(low.rmsError / 3);
    expect(high.maxError).toBeLessThan(3e-4);
  });

  test('follows a section that is turned and shifted, in its own axes', () => {
    const section = turned(naca('2415'), 1.5, 0.01);
    const fit = fitCst(section, 7);
    expect(fit.maxError).toBeLessThan(4e-4);
    expect(cstSection(fit)[0][1]).toBeCloseTo(section[0][1], 6);
  });

  test('never crosses at a cusp', () => {
    const cusped = naca('0012').map(([x, y]) => [x, y * (1 - x) ** 3] as const);
    for (const order of [2, 3, 5, 7, 15])
      expect(clearance(cstSurfaces(fitCst(cusped, order))).value).toBeGreaterThan(0.004);
  });
});

test('a flap turns the trailing edge about the hinge, and folds neither surface', async () => {
  await fc.assert(
    fc.property(between(0.5, 0.95), between(-30, 45), between(6, 24), (hinge, angle, t) => {
      const flapped = deflectFlap(nacaSection({ m: 0, p: 0, t }), { hinge, angle });
      const [x, y] = [0, 1].map((axis) => (flapped[0][axis] + flapped[flapped.length - 1][axis]) / 2);
      expect(x).toBeCloseTo(hinge + (1 - hinge) * Math.cos((angle * Math.PI) / 180), 6);
      expect(y).toBeCloseTo(-(1 - hinge) * Math.sin((angle * Math.PI) / 180), 6);
      const upper = flapped.slice(0, 120).map(([station]) => station);
      const lower = flapped.slice(123).map(([station]) => station);
      expect(upper).toEqual(upper.toSorted((a, b) => b - a));
      expect(lower).toEqual(lower.toSorted((a, b) => a - b));
    }),
    SEEDED,
  );
});
