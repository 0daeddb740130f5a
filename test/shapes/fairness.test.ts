import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { curvatureCounts } from '../../src-shared/airfoil/bending.ts';
import { measureShape, thicknessAt } from '../../src-shared/airfoil/features.ts';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import { STATIONS } from '../../src-shared/airfoil/section.ts';
import { solidProperties } from '../../src-shared/airfoil/solid.ts';
import { surfacesOf } from '../../src-shared/airfoil/surfaces.ts';
import { seligText } from '../../src-shared/formats/selig.ts';
import { signChanges } from '../../src-shared/numerics/sign-pattern.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { familyOf } from '../../src-shared/problem/families.ts';
import { profilerOf } from '../../src-shared/problem/profile.ts';
import { pull } from '../../src-shared/problem/pull.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { randomStream, uniform } from '../../src-shared/random.ts';
import { benchmarkShape, cstProblem, problemWith, reflexed } from './problems.ts';

const spaceOf = (baseline: unknown, constraints = {}, shape = {}) =>
  designSpace(cstProblem(baseline, constraints, { order: 11, ...shape }));

/** Designs from all over the bounds, moved onto the edge of what is admitted. */
function pressed(space: DesignSpace, count = 12): Design[] {
  const random = randomStream('pressed');
  const each = (value: (axis: DesignSpace['variables'][number]) => number) =>
    space.snap(Object.fromEntries(space.variables.map((axis) => [axis.name, value(axis)])));
  return Array.from({ length: count }, () => {
    let outside = each(({ min, max }) => uniform(random, min, max));
    let inside = space.repair(outside) ?? {};
    for (let halving = 0; halving < 14; halving++) {
      const middle = each(({ name }) => (inside[name] + outside[name]) / 2);
      if (space.admits(middle)) inside = middle;
      else outside = middle;
    }
    return inside;
  });
}

const saved = (space: DesignSpace, design: Design) =>
  readCoordinates(seligText({ name: 'Saved', section: space.section(design) }), 'saved.dat').section;

/** NACA 0012 with waves on its upper surface, whose curvature is ±0.5. */
const wavy = {
  name: 'Wavy',
  section: nacaByName('naca0012').section.map(
    ([x, y], i) => [x, i < 122 ? y + 0.0014 * Math.sin(6 * Math.PI * x) : y] as const,
  ),
};

describe('counts', () => {
  test('tell a plain section from a reflexed and a wavy one', () => {
    const none = { upper: 0, lower: 0 };
    expect(curvatureCounts(nacaByName('naca0012').section)).toEqual({ reversals: none, ripples: none });
    expect(curvatureCounts(reflexed.section).reversals.upper).toBe(1);
    expect(curvatureCounts(wavy.section)).toEqual({
      reversals: { upper: 3, lower: 0 },
      ripples: { upper: 5, lower: 0 },
    });
  });

  test.each([0, 1, 3])('of at most %i hold in the saved file, from a wavy baseline', (most) => {
    const counts = { upper: most, lower: most };
    const space = spaceOf(wavy, { reversals: counts, ripples: counts });
    const found = pressed(space).flatMap((design) =>
      Object.values(curvatureCounts(saved(space, design))).flatMap(Object.values),
    );
    expect(Math.max(...found)).toBe(most);
  });

  test('limit NACA sections too', () => {
    const space = designSpace(problemWith({ constraints: { reversals: { lower: 0 } } }));
    expect([1, 6].map((m) => space.admits({ m, p: 4, t: 10, alpha: 5 }))).toEqual([true, false]);
    expect(space.admits(space.repair({ m: 6, p: 7, t: 10, alpha: 5 }) ?? {})).toBe(true);
  });

  test('change sign where the least is left on the wrong side', async () => {
    const wrong = (values: number[], changes: number[]) =>
      values.reduce((sum, v, i) => sum + Math.max(0, changes.filter((c) => c <= i).length % 2 ? v : -v), 0);
    const lists = fc.array(fc.integer({ min: -9, max: 9 }), { minLength: 3, maxLength: 9 });
    await fc.assert(
      fc.property(lists, (values) => {
        const places = [...values.keys()].slice(1);
        const all = places.flatMap((a) => places.filter((b) => b > a).map((b) => wrong(values, [a, b])));
        expect(wrong(values, signChanges(values, 2))).toBe(Math.min(...all));
      }),
      { seed: 1 },
    );
  });
});

test('gradients of the inequalities and the roughness equal their differences', () => {
  const limits = { area: { min: 0.07 }, reversals: { lower: 1 } };
  const naca = { ...benchmarkShape, m: { min: 1, max: 6 }, p: 4, t: { min: 8, max: 18 } };
  for (const space of [
    spaceOf('naca4412', limits),
    spaceOf('naca0012', limits, { symmetric: true }),
    designSpace(problemWith({ shape: naca, constraints: limits })),
  ]) {
    const [design] = pressed(space, 1);
    const patterns = space.patterns(design).map((choices) => choices[choices.length - 1]);
    const read = (at: Design) => [space.roughness(at).value, ...space.inequalities(at, patterns).values];
    const gradients = [
      space.roughness(design).gradient(),
      ...space.inequalities(design, patterns).gradients(),
    ];
    for (const [axis, { name }] of space.variables.entries()) {
      const [below, above] = [-1e-5, 1e-5].map((shift) => read({ ...design, [name]: design[name] + shift }));
      const errors = gradients.map(
        (gradient, row) =>
          Math.abs((above[row] - below[row]) / 2e-5 - gradient[axis]) / (1 + Math.abs(gradient[axis])),
      );
      expect(Math.max(...errors), name).toBeLessThan(1e-3);
    }
  }
});

test('a gradient is the same to the last bit, whichever shape was asked about first', () => {
  const family = familyOf(cstProblem('naca4412', {}, { order: 11 }));
  const [shape, other] = [1.1, 0.7].map((scale) => family.home.map((weight) => scale * weight));
  const bend = [{ trace: 'upper', station: 20, weight: 1, offset: 0 }];
  const [fresh, used] = [profilerOf(family), profilerOf(family)];
  used.gradients(other, bend, shape.length);
  expect(used.gradients(shape, bend, shape.length)).toEqual(fresh.gradients(shape, bend, shape.length));
});

test('waves are rough', () => {
  const [plain, rough] = [spaceOf('naca0012'), spaceOf(wavy)].map((s) => s.roughness(s.home).value);
  expect(rough).toBeGreaterThan(100 * plain);
});

describe('the rear', () => {
  test('keeps its depth, never necks, and ends in a wedge', () => {
    const space = spaceOf('naca2410', {}, { trailingEdgeGap: 0 });
    const own = thicknessAt(space.surfaces(space.home), 0.8);
    for (const design of pressed(space)) {
      const surfaces = space.surfaces(design);
      const depths = [...STATIONS].filter((x) => x > 0.66).map((x) => thicknessAt(surfaces, x));
      expect(depths).toEqual(depths.toSorted((a, b) => b - a));
      expect(thicknessAt(surfaces, 0.8)).toBeGreaterThan(0.49 * own);
      expect(measureShape(surfaces).trailingEdgeAngle).toBeGreaterThan(3);
    }
  });

  test('is let off by a loose least thickness only as far as the section is thinner', () => {
    const [loose, unlimited] = [{ thickness: { min: 0.02 } }, {}].map((limits) =>
      spaceOf('naca2410', limits),
    );
    const own = thicknessAt(loose.surfaces(loose.home), 0.8);
    for (const design of pressed(loose)) {
      const surfaces = loose.surfaces(design);
      const { thickness, trailingEdgeAngle } = measureShape(surfaces);
      expect(thicknessAt(surfaces, 0.8)).toBeGreaterThan(0.48 * own * Math.min(1, thickness / 0.1));
      expect(trailingEdgeAngle).toBeGreaterThan(3 * Math.min(1, thickness / 0.06));
    }
    const thin = pull(loose, loose.home, 'thickness', -7).design;
    expect([loose.admits(thin), unlimited.admits(thin)]).toEqual([true, false]);
  });

  test.each([
    { thickness: { max: 0.04 } },
    { thicknessAt: [{ x: 0.8, max: 0.01 }] },
    { trailingEdgeAngle: { max: 2 } },
  ])("gives way to the user's %j", (constraints) => {
    expect(problemFaults(cstProblem('naca4421', constraints, { order: 11 }))).toEqual([]);
  });
});

describe('bounds', () => {
  test.each([
    ['naca0012', { camber: { min: 0.065 }, thickness: { min: 0.128 }, trailingEdgeAngle: 6 }],
    [
      'naca4421',
      { camber: { min: 0.04 }, camberPosition: { min: 0.7 }, thickness: 0.21, trailingEdgeAngle: 6 },
    ],
  ])('reach far from %s, unless a freedom is stated', (baseline, constraints) => {
    const faultsWith = (freedom?: number) => problemFaults(cstProblem(baseline, constraints, { freedom }));
    expect(faultsWith()).toEqual([]);
    expect(faultsWith(0.5)[0].message).toContain('freedom');
  });

  test('that are too narrow to mend a wavy baseline let it stay wavy', () => {
    const [narrow, wide] = [0.05, 1].map((freedom) => spaceOf(wavy, {}, { freedom }));
    expect([narrow.admits(narrow.home), wide.admits(wide.home)]).toEqual([true, false]);
    expect(wide.admits(wide.repair(wide.home) ?? {})).toBe(true);
  });

  test('that leave no shape say how far to relax a limit, and that is enough', () => {
    const faultsAt = (min: number) =>
      problemFaults(cstProblem('naca2412', { thickness: { max: 0.1 }, area: { min } }));
    const [{ message }] = faultsAt(0.11);
    expect(message).toContain('relax the max of the thickness to');
    const enough = Number(/min of the area to ([\d.]*\d)/.exec(message)?.[1]);
    expect(faultsAt(enough)).toEqual([]);
    expect(faultsAt(1.1 * enough)).toHaveLength(1);
  });
});

test('a symmetric space has half the variables, and mirrors any baseline exactly', () => {
  const space = spaceOf('naca4412', {}, { symmetric: true, trailingEdgeGap: 0.004 });
  expect(space.variables).toHaveLength(12 + 1);
  expect(space.measure(space.home).thickness).toBeCloseTo(12, 0);
  for (const design of pressed(space, 3)) {
    const section = space.section(design);
    expect(section.map(([, y], i) => y + section[section.length - 1 - i][1])).toEqual(section.map(() => 0));
    expect(section[0][1]).toBeCloseTo(0.002, 9);
  }
});

test.each([0, 0.01])('every family takes a trailing-edge gap of %f', (trailingEdgeGap) => {
  const naca = designSpace(problemWith({ shape: { ...benchmarkShape, trailingEdgeGap } }));
  for (const space of [naca, spaceOf('naca2412', {}, { trailingEdgeGap })])
    expect(thicknessAt(space.surfaces(space.home), 1)).toBeCloseTo(trailingEdgeGap, 9);
});

test('area and inertias are those of an ellipse, wherever it lies', () => {
  const side = (sign: number) => STATIONS.map((x) => 0.3 + sign * 0.2 * Math.sqrt(x * (1 - x)));
  const { area, ixx, iyy } = solidProperties({ upper: side(1), lower: side(-1) });
  expect(area).toBeCloseTo(Math.PI * 0.5 * 0.1, 9);
  expect(ixx).toBeCloseTo((area * 0.1 ** 2) / 4, 9);
  expect(iyy).toBeCloseTo((area * 0.5 ** 2) / 4, 9);
});

test.each([
  ['23012', 0.0184, 0.15, false],
  ['43012', 0.0368, 0.15, false],
  ['23112', 0.0208, 0.15, true],
])('NACA %s has its published mean line', (digits, camber, position, isReflexed) => {
  const { section } = nacaByName(`NACA ${digits}`);
  const shape = measureShape(surfacesOf(section));
  expect(shape.camber).toBeCloseTo(camber, 3);
  expect(shape.camberPosition).toBeCloseTo(position, 2);
  const mean = (i: number) => (section[i][1] + section[section.length - 1 - i][1]) / 2 / (1 - section[i][0]);
  expect(mean(10) < 0.9 * mean(60)).toBe(isReflexed);
});
