import { expect, test } from 'vitest';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { isSolved } from '../../src-shared/flow.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { benchmarkShape, problemWith } from './problems.ts';

const xfoil = new Xfoil();

async function solved(changes: object, design: Record<string, number>) {
  const cases = designSpace(problemWith(changes)).cases(design);
  const { result } = await xfoil.solve(cases, new AbortController().signal);
  return result.map(({ point }) => point).filter(isSolved);
}

test("NACA 6409 gives what XFOIL's own NACA command gives", async () => {
  const [point] = await solved({ points: [{ alpha: 5, re: 1e6, ncrit: 5 }] }, { m: 6, p: 4, t: 9 });
  expect([point.cl.toFixed(4), point.cd.toFixed(5), point.cm.toFixed(4)]).toEqual([
    '1.2294',
    '0.00833',
    '-0.1511',
  ]);
});

test("a flap gives what XFOIL's own FLAP command gives", async () => {
  // NACA 2412, GDES FLAP at x = 0.75 and y/t = 0.5, PANE, Re 1e6, alpha 2.
  const expected = [
    { flap: -10, cl: -0.2373, cd: 0.00584 },
    { flap: 5, cl: 0.786, cd: 0.00758 },
    { flap: 10, cl: 1.0358, cd: 0.01019 },
  ];
  const shape = { ...benchmarkShape, flap: { hinge: 0.75 } };
  const points = await solved(
    { shape, points: expected.map(({ flap }) => ({ alpha: 2, re: 1e6, flap })) },
    { m: 2, p: 4, t: 12 },
  );
  for (const [i, { cl, cd }] of expected.entries()) {
    expect(points[i].cl).toBeCloseTo(cl, 2);
    expect(Math.abs(points[i].cd / cd - 1)).toBeLessThan(0.01);
  }
});
