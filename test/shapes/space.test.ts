import { describe, expect, test } from 'vitest';
import { resample } from '../../src-shared/airfoil/resample.ts';
import type { DesignSpace } from '../../src-shared/problem/design.ts';
import { levelsOf } from '../../src-shared/problem/grid.ts';
import { sliceDesigns } from '../../src-shared/problem/slice.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { randomStream, uniform } from '../../src-shared/random.ts';
import { benchmarkShape, cstProblem, problemWith, reflexed } from './problems.ts';

function draws(space: DesignSpace, count: number) {
  const random = randomStream('shapes');
  return Array.from({ length: count }, () =>
    space.snap(
      Object.fromEntries(space.variables.map(({ name, min, max }) => [name, uniform(random, min, max)])),
    ),
  );
}

const broken = (space: DesignSpace, design: Record<string, number>) =>
  space.geometricMargins(design).flatMap(({ label, slack }) => (slack < 0 ? [label] : []));

describe('a NACA space', () => {
  test("is the paper's grid, and is built once for equal problems", () => {
    const space = designSpace(problemWith());
    expect(space.variables.map(({ name }) => name)).toEqual(['m', 'p', 't', 'alpha']);
    expect(space.gridSize).toBe(3234);
    expect(space.label(space.snap({ m: 9, p: 4.2, t: 8.6, alpha: 5.2 }))).toBe('NACA 6409, α 5°');
    expect(designSpace(problemWith())).toBe(space);
  });

  test('has levels free of float noise, and counts a huge grid', () => {
    expect(levelsOf({ min: -0.3, max: 0.3, step: 0.1 })).toEqual([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]);
    const fine = { min: 1, max: 9, step: 0.001 };
    const space = designSpace(problemWith({ shape: { family: 'naca4', m: fine, p: fine, t: fine } }));
    expect(space.gridSize).toBe(7 * 8001 ** 3);
    expect(sliceDesigns(space, { x: 'm', y: 'alpha', reference: space.home }).designs.flat()).toHaveLength(
      41 * 7,
    );
  });

  test('numbers the free settings of several points, and solves the baseline with its flap neutral', () => {
    const space = designSpace(
      problemWith({
        shape: { ...benchmarkShape, m: 2, baseline: 'naca2412', flap: { hinge: 0.8 } },
        points: [
          { cl: 0.3, re: 1e6, flap: -2 },
          { alpha: { min: 2, max: 6 }, re: 1e6, flap: { min: -4, max: 10 } },
        ],
      }),
    );
    expect(space.home).toEqual({ p: 4, t: 12, alpha2: 4, flap2: 0 });
    expect(space.gridSize).toBeNull();
    expect(space.baselineCases({}).map(({ flow }) => flow.flap)).toEqual([{ hinge: 0.8, angle: -2 }, null]);
    expect(space.conditions({ ...space.home, alpha2: 3, flap2: 7 })[1]).toMatchObject({
      given: 'alpha',
      value: 3,
      flap: { angle: 7 },
    });
  });

  test('meets limits by its digits, and repairs to the nearest level that does', () => {
    const space = designSpace(
      problemWith({ constraints: { thickness: { min: 0.112, max: 0.14 }, camber: { min: 0.03 } } }),
    );
    const admitted = [11, 12, 14, 15].map((t) => space.admits({ m: 3, p: 4, t, alpha: 5 }));
    expect(admitted).toEqual([false, true, true, false]);
    expect(space.repair({ m: 1, p: 2, t: 8, alpha: 6 })).toEqual({ m: 3, p: 2, t: 12, alpha: 6 });
  });
});

describe.each([
  ['thin', 'naca2406'],
  ['symmetric', 'naca0012'],
  ['thick', 'naca4421'],
  ['reflexed', reflexed],
])('a CST space around a %s section', (_, baseline) => {
  const space = designSpace(cstProblem(baseline));
  const home = space.measure(space.home);

  test("admits the baseline's fit at every order", () => {
    for (const order of [2, 7, 15]) {
      const ordered = designSpace(cstProblem(baseline, {}, { order }));
      expect(ordered.variables).toHaveLength(2 * order + 3);
      expect(broken(ordered, ordered.home)).toEqual([]);
    }
  });

  test('thickens without a change of camber, and stays buildable', () => {
    const moved = space.moveTo(space.home, { thickness: home.thickness + 1, alpha: 7 });
    expect(space.measure(moved).thickness).toBeCloseTo(home.thickness + 1, 2);
    expect(space.measure(moved).camber).toBeCloseTo(home.camber, 2);
    expect(moved.alpha).toBe(7);
    expect(broken(space, moved)).toEqual([]);
  });

  test('reaches several features at once', () => {
    const targets = {
      camber: home.camber + 0.8,
      camberPosition: 38,
      thicknessPosition: 33,
      noseRadius: 0.9 * home.noseRadius,
    };
    const measured = space.measure(space.moveTo(space.home, targets));
    for (const [name, value] of Object.entries(targets)) expect(measured[name], name).toBeCloseTo(value, 1);
  });

  test('repairs any design to a snapped one that is admitted', () => {
    for (const design of draws(space, 20)) {
      expect(space.admits(design)).toBe(broken(space, design).length === 0);
      const repaired = space.repair(design) ?? {};
      expect(space.admits(repaired)).toBe(true);
      expect(space.snap(repaired)).toEqual(repaired);
    }
  });
});

describe('CST limits', () => {
  const space = designSpace(cstProblem('naca2412'));
  const shifted = (name: string, by: number) => ({ ...space.home, [name]: space.home[name] + by });

  test('name a dent and a spoiler, unless buildability is off', () => {
    const dented = shifted('upper3', -0.3);
    const spoiled = shifted('lower7', -0.14);
    expect(broken(space, dented)).toContain('Curvature reversals, upper surface');
    expect(broken(space, spoiled)).toContain('Trailing-edge curvature, lower surface');
    const loose = designSpace(cstProblem('naca2412', { buildable: false }));
    expect([dented, spoiled].map(loose.admits)).toEqual([true, true]);
    expect(broken(loose, shifted('upper6', -1))).toEqual([
      'Upper weight 6, within its bounds',
      'Clearance between the surfaces',
    ]);
  });

  test('hold for the saved outline, measured at its points', () => {
    const limited = designSpace(cstProblem('naca2412', { thickness: { min: 0.14 } }));
    for (const design of draws(limited, 20)) {
      const section = limited.section(limited.repair(design) ?? {});
      expect(
        Math.max(...section.map(([, y], i) => y - section[section.length - 1 - i][1])),
      ).toBeGreaterThanOrEqual(0.14);
    }
  });

  test('work from a baseline with a sharp nose', () => {
    const section = reflexed.section.map(([x], i) => [x, (i < 122 ? 0.12 : -0.12) * x * (1 - x)]);
    for (const order of [3, 7, 15]) {
      const sharp = designSpace(cstProblem({ name: 'Biconvex', section }, {}, { order }));
      expect(sharp.variables.filter(({ min, max }) => !(min < max))).toEqual([]);
      const start = sharp.repair(sharp.home) ?? {};
      expect(broken(sharp, start)).toEqual([]);
      expect(sharp.measure(start).thickness).toBeCloseTo(6, 0);
    }
  });

  test('work from a baseline of many thousand points', () => {
    const dense = designSpace(cstProblem({ name: 'Dense', section: resample(reflexed.section, 20_000) }));
    expect(dense.measure(dense.home).thickness).toBeCloseTo(10, 1);
  });

  test('a slice puts each design at its ticks, and is empty where no shape lies', () => {
    const { x, y, designs } = sliceDesigns(space, { x: 'thickness', y: 'noseRadius', reference: space.home });
    const cells = designs.flatMap((row, j) => row.flatMap((design, i) => (design ? [{ design, i, j }] : [])));
    expect(cells.length).toBeGreaterThan(400);
    expect(cells.length).toBeLessThan(x.length * y.length);
    for (const { design, i, j } of cells) {
      expect(space.measure(design).thickness).toBeCloseTo(x[i], 0);
      expect(space.measure(design).noseRadius).toBeCloseTo(y[j], 1);
    }
  });
});
