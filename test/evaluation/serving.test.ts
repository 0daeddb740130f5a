import { expect, test } from 'vitest';
import { commandEvaluator } from '../../src-main/evaluation/command-evaluator.ts';
import { poolColumns } from '../../src-main/evaluation/pool/layout.ts';
import { carryOver } from '../../src-shared/campaign/carry-over.ts';
import { failingFalsehoods } from '../../src-shared/campaign/gate.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import { evaluationAt, fileReply } from '../../src-shared/evaluation.ts';
import type { SolvedPoint } from '../../src-shared/flow.ts';
import { historyCsv } from '../../src-shared/formats/history-csv.ts';
import { readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { assess } from '../../src-shared/problem/assess.ts';
import { parseProblem } from '../../src-shared/problem/parse.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { never } from './support.ts';

const problemWith = (points: string[], evaluator = 'xfoil') =>
  parseProblem(`name: Test
shape: {family: naca4, m: 2, p: 4, t: {min: 10, max: 14, step: 1}}
objective: max-lift-to-drag
evaluator: ${evaluator}
points:
${points.map((point) => `  - {re: 1e6, ${point}}`).join('\n')}`);

const design = { t: 12 };
const BAND = 'name: A, cl: {from: 0.2, to: 1}';

/** `extra` is code for what the reply holds beyond the coefficients, given the point `p`. */
async function observe(problem: Problem, extra = '{}'): Promise<Observation> {
  const script = `console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, 'utf8')).points.map((p) => {
    const cl = p.given === 'cl' ? p.value : p.value / 10;
    return { alpha: 10 * cl, cl, cd: 0.01 + cl / 100, cm: 0, ...(${extra}) };
  })))`;
  const evaluator = commandEvaluator({
    command: [process.execPath, '-e', script],
    timeoutSeconds: 100,
    parallel: 1,
  });
  const space = designSpace(problem);
  const conditions = space.conditions(design);
  const { evaluation: reply } = await evaluator.solve({ design, cases: space.cases(design) }, never);
  const evaluation = evaluationAt(fileReply(failingFalsehoods(reply, conditions), conditions), conditions);
  const outcome = assess(problem, design, evaluation.points, null);
  return { index: 0, iteration: 0, chosenBy: 'imported', forecast: null, design, evaluation, outcome };
}

test('a command that knows only single points serves a band, and its angles in a second call', async () => {
  const { evaluation } = await observe(problemWith(['alphaOf: A, ncrit: 3', BAND]), '{ clMax: "unasked" }');
  const [rough, clean] = evaluation.points as SolvedPoint[];
  expect(evaluation.solverRuns).toBe(2);
  expect(clean).toMatchObject({ status: 'confirmed', cl: 0.6, cd: 0.016 });
  expect(rough.samples?.map(({ alpha }) => alpha)).toEqual(clean.samples?.map(({ alpha }) => alpha));
});

test('a command is asked for the stall once in a band, and a design fails without it', async () => {
  const problem = problemWith([`${BAND}, clMax: {min: 1.2}, cpMin: {min: -3}`]);
  const asked = 'Object.fromEntries(p.wanted.map((name) => [name, name === "clMax" ? 1.1 + cl : -cl]))';
  const { outcome, evaluation } = await observe(problem, asked);
  expect(outcome.status).toBe('feasible');
  expect((evaluation.points[0] as SolvedPoint).samples?.[8]).toMatchObject({ clMax: 1.3, cpMin: -1 });
  expect((await observe(problem)).outcome).toMatchObject({ cause: expect.stringContaining('gives no') });
});

test("a lone failure in a command's band is bridged on the safe side, but not one at its end", async () => {
  const failingAt = async (cl: number) =>
    (await observe(problemWith([BAND]), `cl === ${cl} && { error: 'no mesh' }`)).evaluation.points[0];
  expect(((await failingAt(0.6)) as SolvedPoint).samples?.[4].cd).toBeCloseTo(0.017, 9);
  expect(await failingAt(1)).toEqual({ status: 'failed', cause: 'The command said: no mesh (at CL 1)' });
});

test('an evaluator that cannot serve a point says so, with the line and the field', () => {
  expect(() => problemWith([BAND], 'manual')).toThrow(/line 6.*cl.*cannot cover a band/s);
  expect(() => problemWith([BAND], 'pool')).toThrow(/cannot cover a band/);
  expect(() => problemWith(['cl: 1, clMax: {min: 1}'], 'pool')).toThrow(/line 6.*clMax.*Do without CLmax/s);
  expect(() => poolColumns(problemWith([BAND]))).toThrow(/cannot cover a band/);
});

test("a band's history is read neither as a band nor as a single point", async () => {
  const problem = problemWith([BAND]);
  const history = historyCsv(problem, [await observe(problem)]);
  expect(history).toContain('mean over cl 0.2 to 1');
  expect(() => readResultsCsv(history, problem)).toThrow(/has a band/);
  expect(() => readResultsCsv(history, problemWith(['cl: 0.6']))).toThrow(/means over a band/);
});

test('a measured point that takes an angle must state it, and state the right one', () => {
  const problem = problemWith(['name: A, cl: 1, stallMargin: {min: 4}', 'alphaOf: A, ncrit: 3'], 'manual');
  const read = (alpha: string) =>
    readResultsCsv(
      `t,alpha1,cd1,cm1,stallAlpha1,alpha2,cl2,cd2,cm2\n12,7,0.01,0,14,${alpha},0.9,0.015,0`,
      problem,
    )[0].points;
  const judged = (alpha: string) =>
    failingFalsehoods(
      { source: 'manual', solverRuns: 0, points: read(alpha) },
      designSpace(problem).conditions(design),
    ).points;
  expect(judged('7')).toMatchObject([{ stallAlpha: 14 }, { status: 'confirmed', alpha: 7 }]);
  expect(judged('5')[1]).toMatchObject({ cause: expect.stringContaining('whose angle it takes is at α 7°') });
  expect(() => read('')).toThrow(/alpha2: the cell is empty/);
});

test('a result is carried over only to the same band, and only with all that is now read', async () => {
  const problem = problemWith([BAND]);
  const old = { problem, observations: [await observe(problem)], pending: [] };
  const points = [
    `${BAND}, cm: {min: -1}`,
    `${BAND}, clMax: {min: 1}`,
    'cl: 0.6',
    'cl: {from: 0.4, to: 0.8}',
  ];
  expect(points.map((point) => carryOver(old, problemWith([point])).length)).toEqual([1, 0, 0, 0]);
});
