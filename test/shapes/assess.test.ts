import { expect, test } from 'vitest';
import { assess } from '../../src-shared/problem/assess.ts';
import { describeObjective, direction, objectiveOf } from '../../src-shared/problem/objective.ts';
import { benchmarkShape, problemWith } from './problems.ts';

const solved = (cl: number, cd: number, cm = 0) => ({ status: 'confirmed' as const, alpha: 0, cl, cd, cm });
const failed = { status: 'timeout' as const, cause: 'Too slow.' };
const points = [
  { cl: 0.25, re: 4e5, weight: 3, cm: { min: -0.05 } },
  { name: 'Climb', cl: 1, re: 4e5, liftToDrag: { min: 40 } },
];
const results = [solved(0.25, 0.005), solved(1, 0.02)];
const drag = problemWith({
  shape: { ...benchmarkShape, baseline: 'naca2412' },
  points,
  objective: 'min-drag',
});

test.each([
  ['min-drag', 0.00875, -1],
  ['max-lift-to-drag', 50, 1],
  ['max-endurance', 31.25, 1],
  ['max-lift', 0.4375, 1],
])('%s is a weighted mean', (objective, expected, way) => {
  const problem = problemWith({ points, objective });
  expect(objectiveOf(problem, null, results, null)).toBeCloseTo(expected, 12);
  expect(direction(problem)).toBe(way);
});

test('drag is relative to the baseline, and never partly so', () => {
  expect(objectiveOf(drag, null, results, [solved(0.25, 0.01), solved(1, 0.02)])).toBeCloseTo(0.625, 12);
  expect(objectiveOf(drag, null, results, [solved(0.25, 0.01), failed])).toBeCloseTo(0.00875, 12);
  expect(describeObjective(drag).symbol).toBe('CD/CD₀');
});

test('negative lift has negative endurance', () => {
  expect(objectiveOf(problemWith({ objective: 'max-endurance' }), null, [solved(-0.25, 0.01)], null)).toBe(
    -12.5,
  );
});

test('limits are signed, and one that is met exactly holds', () => {
  const status = (cm: number) => assess(drag, null, [solved(0.25, 0.005, cm), results[1]], null).status;
  expect([0.1, -0.05, -0.051].map(status)).toEqual(['feasible', 'feasible', 'infeasible']);
  expect(assess(drag, null, [results[0], solved(1, 0.05)], null)).toMatchObject({
    status: 'infeasible',
    margins: [
      { label: 'CM at point 1', slack: 1 },
      { label: 'L/D at Climb', value: 20, slack: -0.5 },
    ],
  });
});

test('a failed, missing or unconfirmed point leaves no objective', () => {
  const doubted = { ...results[0], status: 'unconfirmed' as const };
  expect(assess(drag, null, [doubted, failed], null)).toEqual({
    status: 'failed',
    objective: null,
    cause: 'At Climb: Too slow.',
  });
  expect(assess(drag, null, [results[0]], null).status).toBe('failed');
  expect(assess(drag, null, [doubted, results[1]], null)).toMatchObject({
    status: 'unconfirmed',
    objective: null,
  });
});
