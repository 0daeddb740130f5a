import { maxBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { computePool } from '../../scripts/compute-pool.ts';
import { bundledPoolFor, poolEvaluator, readPool } from '../../src-main/evaluation/pool.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { never } from './support.ts';

const benchmark = loadProblem('paper-benchmark');
const variant = (shape: object, point: object = {}) =>
  problemSchema.parse({
    ...benchmark,
    shape: { ...benchmark.shape, ...shape },
    points: [{ ...benchmark.points[0], ...point }],
  });
const small = variant(
  { m: 6, p: 4, t: { min: 9, max: 11, step: 2 } },
  { alpha: { min: 5, max: 8, step: 3 } },
);
const compute = (problem = small) => computePool(problem, new Xfoil(), never, () => {});

test('the bundled pool is nearly whole and peaks at NACA 6409, alpha 5', () => {
  const pool = bundledPoolFor(benchmark) ?? [];
  expect(pool.length).toBeGreaterThanOrEqual(3215);
  const best = maxBy(pool, ({ coefficients }) => coefficients.cl / coefficients.cd);
  expect(best?.design).toEqual({ m: 6, p: 4, t: 9, alpha: 5 });
});

test('the bundled pool does not stand in for XFOIL where more than it holds is read', () => {
  expect(bundledPoolFor(variant({}, { stallMargin: { min: 3 } }))).toBeNull();
});

test('a pool computed now matches the bundled one', async () => {
  const fresh = readPool(await compute(), small);
  expect(fresh).toHaveLength(4);
  expect(fresh).toEqual(bundledPoolFor(small));
});

test('a pool may vary the lift', async () => {
  const problem = variant({ m: 2, p: 4, t: 12 }, { alpha: undefined, cl: { min: 0.4, max: 0.6, step: 0.2 } });
  const pool = readPool(await compute(problem), problem);
  expect(pool.map(({ design }) => design)).toEqual([{ cl: 0.4 }, { cl: 0.6 }]);
});

test.each([
  [{}, { re: 5e5 }],
  [{}, { tripTop: 0.1 }],
  [{}, { alpha: 4 }],
  [{}, { alpha: undefined, cl: 1 }],
  [{ t: { min: 8, max: 18 } }, {}],
  [{ t: { min: 8, max: 19, step: 1 } }, {}],
  [{ t: { min: 8, max: 18, step: 0.5 } }, {}],
  [{ baseline: 'naca2412' }, {}],
])('the bundled pool does not serve shape %j, point %j', (shape, point) => {
  expect(bundledPoolFor(variant(shape, point))).toBeNull();
});

test('a row is looked up as confirmed, and a missing one is a failure', async () => {
  const evaluator = poolEvaluator(
    readPool('My pool\n\nT;Alpha;CL;CD;CM\r\n9;5;1,2;0,008;-0,1\r\n;;;;\r\n', small),
  );
  const solve = async (t: number) =>
    (await evaluator.solve({ design: { alpha: 5, t }, cases: [] }, never)).evaluation;
  const point = { alpha: 5, cl: 1.2, cd: 0.008, cm: -0.1, status: 'confirmed' };
  expect(await solve(9)).toEqual({ source: 'pool', points: [point], solverRuns: 0 });
  expect((await solve(11)).points[0].status).toBe('failed');
});

test.each([
  ['alpha,cl,cd,cm\n5,1,0.01,0', /no column for t/],
  ['t,alpha,cl,cd,cm\n9,5,1,oops,0', /line 2: column cd: "oops"/],
  ['t,alpha,cl,cd,cm\n9,5,1,0,0', /line 2: CD 0 must be above 0/],
  ['t,alpha,cl,cd,cm\n9,5,1,0.01,0\n9,5,1,0.02,0', /line 3: .*has a row already/],
  ['t,alpha,cl,cd,cm\n30,5,1,0.01,0', /no row lies on the problem's grid/],
])('%j is refused with its cause', (text, cause) => {
  expect(() => readPool(text, small)).toThrow(cause);
});
