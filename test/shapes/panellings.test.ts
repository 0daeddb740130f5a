import { expect, test } from 'vitest';
import type { SolvedPoint } from '../../src-shared/flow.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import { benchmarkShape, problemWith } from './problems.ts';

const COARSE = { cl: 1, cd: 0.01, cm: -0.05 };

function confirmed(coarse: Partial<typeof COARSE>, fine: Partial<typeof COARSE>): SolvedPoint[] {
  const panellings = [
    { panels: 160, ...COARSE, ...coarse },
    { panels: 200, ...COARSE, ...fine },
  ];
  return [{ status: 'confirmed', alpha: 4, ...COARSE, ...coarse, panellings }];
}

function job(objective: string, limits = {}) {
  const shape = { ...benchmarkShape, baseline: 'naca2412' };
  return problemWith({ shape, points: [{ cl: 1, re: 4e5, ...limits }], objective });
}

test.each([
  { why: "the design's drag rises", design: 0.0091, baseline: 0.01, ratio: 0.91 },
  { why: "the baseline's drag falls", design: 0.009, baseline: 0.0096, ratio: 0.9375 },
  { why: 'both rise alike', design: 0.00909, baseline: 0.0101, ratio: 0.9 },
  { why: 'the finer panelling is kinder', design: 0.0089, baseline: 0.0101, ratio: 0.9 },
])('a drag ratio of 0.9 comes to $ratio when $why', ({ design, baseline, ratio }) => {
  const points = confirmed({ cd: 0.009 }, { cd: design });
  const { objective } = assess(job('min-drag'), null, points, confirmed({}, { cd: baseline }));
  expect(objective).toBeCloseTo(ratio, 12);
});

test('a lead in L/D shrinks by what the baseline gains, while the baseline keeps its own figure', () => {
  const problem = job('max-lift-to-drag');
  const baseline = confirmed({}, { cd: 1 / 103 });
  const points = confirmed({ cd: 1 / 110 }, { cd: 1 / 109 });
  expect(assess(problem, null, baseline, baseline).objective).toBeCloseTo(100, 9);
  expect(assess(problem, null, points, baseline).objective).toBeCloseTo(106, 9);
  expect(assess(problem, null, points, null).objective).toBeCloseTo(110, 9);
});

test('a limit must hold on both panellings', () => {
  const problem = job('min-drag', { cm: { min: -0.05 } });
  expect(assess(problem, null, confirmed({}, { cm: -0.049 }), null).status).toBe('feasible');
  expect(assess(problem, null, confirmed({}, { cm: -0.051 }), null)).toMatchObject({
    status: 'infeasible',
    margins: [{ value: -0.051 }],
  });
});
