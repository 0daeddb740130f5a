import { expect, test } from 'vitest';
import { predictDesign, towardsPressure } from '../../src-main/optimizer/sketch.ts';
import { bySurface, valueAlong } from '../../src-shared/airfoil/along-surface.ts';
import { pull } from '../../src-shared/problem/pull.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { problemWith } from '../shapes/problems.ts';

const problem = problemWith({
  shape: { family: 'cst', baseline: 'naca2412', flap: { hinge: 0.75 } },
  points: [
    { cl: { from: 0.3, to: 0.7 }, re: 1e6 },
    { alpha: 3, re: 1e6, flap: 4 },
  ],
  objective: 'min-drag',
});
const space = designSpace(problem);

function cpAt(design, point, side, x) {
  const pressure = predictDesign(problem, design).pressures[point];
  return valueAlong(bySurface(pressure.x, pressure.cp)[side], x);
}

test.each([0, 1])(
  'a shape follows its pressure at point %i, by growing fuller under more suction',
  (point) => {
    const value = cpAt(space.home, point, 'upper', 0.5) - 0.05;
    const { design, stoppedBy } = towardsPressure(problem, space.home, point, [
      { side: 'upper', x: 0.5, value },
    ]);
    expect(stoppedBy).toBeNull();
    expect(cpAt(design, point, 'upper', 0.5)).toBeCloseTo(value, 2);
    expect(space.surfaces(design).upper[30]).toBeGreaterThan(space.surfaces(space.home).upper[30]);
  },
);

test("another shape's pressures lead back to that shape", () => {
  const { design: other } = pull(space, space.home, 'thicknessPosition', 5);
  const targets = (['upper', 'lower'] as const).flatMap((side) =>
    [0.03, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8, 0.92].map((x) => ({ side, x, value: cpAt(other, 0, side, x) })),
  );
  const { design } = towardsPressure(problem, space.home, 0, targets);
  const [found, wanted] = [design, other].map((each) => space.measure(each).thicknessPosition);
  expect(Math.abs(found - wanted)).toBeLessThan(0.5);
});

test('a pressure that no shape has is approached within the limits, and the obstacle is named', () => {
  const { design, stoppedBy } = towardsPressure(problem, space.home, 0, [
    { side: 'lower', x: 0.6, value: 3 },
  ]);
  expect(space.admits(design)).toBe(true);
  expect(stoppedBy).toBeTruthy();
  expect(cpAt(design, 0, 'lower', 0.6)).toBeGreaterThan(cpAt(space.home, 0, 'lower', 0.6) + 0.05);
});

test('a point that does not exist, or a NACA section, is refused', () => {
  const targets = [{ side: 'upper', x: 0.5, value: -1 }] as const;
  expect(() => towardsPressure(problem, space.home, 2, [...targets])).toThrow('only 2 operating points');
  const naca = problemWith();
  expect(() => towardsPressure(naca, designSpace(naca).home, 0, [...targets])).toThrow('Only a free form');
});
