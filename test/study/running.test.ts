import { csvParse } from 'd3-dsv';
import { mean } from 'es-toolkit';
import { expect, test } from 'vitest';
import { poolEvaluator } from '../../src-main/evaluation/pool.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { planOf } from '../../src-main/study/plan.ts';
import { wilcoxon } from '../../src-shared/study/statistics.ts';
import type { RunResult } from '../../src-shared/study/study.ts';
import { claudeForTest, spendthrift } from '../support/claude.ts';
import { MODEL, newFolder, SMALL_PROBLEM, studyFrom } from './support.ts';

const startsOf = (run: RunResult | null) => run?.solved.slice(0, 3);
const CYCLE = `${SMALL_PROBLEM}methods: [{name: Cycle, strategy: cycle-3}]\n`;
const CALLS_IN_A_RUN = 3 * 4;

test('repeats share starts, tests pair their mean over reruns, and threads change no result', async () => {
  const study = studyFrom(
    `${SMALL_PROBLEM}repeats: 6\nreruns: 2\nmethods: [{name: GP, strategy: gp-only}, {name: Advised, strategy: cycle-1, advisor: builtin}]`,
  );
  const { store, run } = newFolder();
  const { results, output } = await run(study, { threads: 2 });
  const [plain, advised] = study.arms.map((arm) => store.repeats(arm).map(({ runs }) => runs.map(startsOf)));
  expect(advised).toEqual(plain);
  expect(plain[0][1]).toEqual(plain[0][0]);
  expect(plain[1][0]).not.toEqual(plain[0][0]);

  const rows = csvParse(output('runs.csv'));
  const [first, second] = ['Advised', 'GP'].map((name) =>
    study.arms[0].seeds.map((seed) =>
      mean(
        rows
          .filter((row) => row.method === name && Number(row.seed) === seed)
          .map((row) => Number(row.final_score)),
      ),
    ),
  );
  expect(results.comparisons[0]).toMatchObject({ pairs: 6, wilcoxon: wilcoxon(first, second).p });
  expect(results.range?.best).toBeCloseTo(147.6, 1);
  expect(results.arms[0].scores?.final.mean).toBeCloseTo(mean(second));
  expect(results.arms[0].scores?.curve).toHaveLength(4);
  expect((await newFolder().run(study)).output('runs.csv')).toBe(output('runs.csv'));
});

test("a model's starts are made once for each set, and shared by its reruns and by like arms", async () => {
  const claude = await claudeForTest();
  const study = studyFrom(
    `${SMALL_PROBLEM}repeats: 2\nreruns: 3\nmethods: [{name: A, init: diamond, strategy: gp-only}, {name: B, init: diamond, strategy: gp-led, advisor: builtin}]`,
  );
  const { store, run } = newFolder();
  expect(planOf(store, study).calls).toBe(8);
  const { results } = await run(study, claude);
  expect(claude.requests).toHaveLength(8);
  const starts = study.arms.flatMap((arm) => store.repeats(arm)[0].runs.map(startsOf));
  expect(starts).toEqual(Array(6).fill(starts[0]));
  expect(results.arms[0]).toMatchObject({ finished: 6, models: [MODEL], scores: { usage: { calls: 4 } } });
  expect(planOf(store, study).calls).toBe(0);
});

test('the cap pauses a run, which goes on from its log and pays for nothing twice', async () => {
  const claude = await claudeForTest({ usage: spendthrift });
  const study = studyFrom(`${CYCLE}repeats: 1`);
  const { store, run } = newFolder();
  await expect(run(study, { ...claude, spendingCap: 1e-6 })).rejects.toThrow('spending cap');
  expect(claude.requests).toHaveLength(0);
  await expect(run(study, { ...claude, spendingCap: 0.1 })).rejects.toThrow('spending cap');
  expect(claude.requests).toHaveLength(1);
  const { results } = await run(study, claude);
  expect(claude.requests).toHaveLength(CALLS_IN_A_RUN);
  expect(results.arms[0].totalCost).toBeCloseTo(store.account().spent, 9);
});

test('a run in which the model failed is counted, left out of the scores, and tried again later', async () => {
  const claude = await claudeForTest();
  const study = studyFrom(`${CYCLE}repeats: 3`);
  const { run } = newFolder();
  claude.fail(400, { times: 1 });
  const { results, output } = await run(study, claude);
  expect(results.arms[0]).toMatchObject({ finished: 2, failed: 1 });
  expect(csvParse(output('runs.csv')).filter(({ status }) => status === 'model failed')).toMatchObject([
    { final_score: '' },
  ]);
  expect(output('report.html')).toContain('the model failed in 1 run');
  expect((await run(study, claude)).results.arms[0]).toMatchObject({ finished: 3, failed: 0, recovered: 1 });
});

test('a refused key ends the study early', async () => {
  const claude = await claudeForTest();
  claude.fail(401);
  await expect(newFolder().run(studyFrom(`${CYCLE}repeats: 100`), claude)).rejects.toThrow(/in a row.*key/s);
  expect(claude.requests.length).toBeLessThan(20);
});

test('a minimizing problem with limits runs on XFOIL, and is scored within its own results', async () => {
  const study = studyFrom(`repeats: 1
methods: [{name: GP, strategy: gp-only}]
problem:
  shape: {family: cst, baseline: naca2412, order: 3}
  points: [{cl: 0.5, re: 1e6}]
  objective: min-drag
  constraints: {thickness: {min: 0.11}}
  budget: {initial: 3, iterations: 2}`);
  const evaluator = xfoilEvaluator(new Xfoil());
  const { results, output } = await newFolder().run(study, { evaluator: async () => evaluator });
  expect(results.range?.source).toBe('study');
  expect(results.range?.best).toBeLessThan(Number(results.range?.worst));
  expect(results.arms[0]).toMatchObject({
    evaluators: [expect.stringContaining('XFOIL')],
    scores: { final: { mean: 100 } },
  });
  expect(output('report.html')).not.toContain('NaN');
});

test('a command that solves nothing pauses the study before the budget is spent', async () => {
  const problem = SMALL_PROBLEM.replace('initial: 3', 'initial: 5');
  const study = studyFrom(
    `${problem}  evaluator: {command: [solver]}\nrepeats: 1\nmethods: [{name: GP, strategy: gp-only}]`,
  );
  const evaluator = async () => poolEvaluator([]);
  await expect(newFolder().run(study, { evaluator })).rejects.toThrow('The last 6 designs all failed');
});
