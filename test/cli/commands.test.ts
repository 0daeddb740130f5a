import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { numberList } from '../../src-main/cli/option-values.ts';
import { runCli } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';

async function json(args, env = {}) {
  const { stdout, stderr, exitCode } = await runCli([...args, '--json'], env);
  expect(exitCode, stderr).toBe(0);
  return JSON.parse(stdout);
}

test('lists and ranges include both ends, free of rounding', () => {
  expect(numberList('-0.3:0.3:0.1')).toEqual([-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3]);
  expect(numberList('4e5,2:0')).toEqual([4e5, 2, 1, 0]);
  for (const bad of ['', '1:', '0:1:0', 'a', '0:1e9:1', '400,000'])
    expect(() => numberList(bad), bad).toThrow();
});

test("analyze gives XFOIL's check value, and not its false drag", async () => {
  const check = await json(['analyze', 'naca6409', '--re', '1e6', '--ncrit', '5', '--alpha', '5']);
  expect(check.points).toMatchObject([
    { alpha: 5, cl: 1.2294, cd: 0.00833, cm: -0.1511, status: 'confirmed' },
  ]);
  const { points } = await json(['analyze', 'naca7306', '--re', '2e5', '--alpha', '0:4:1']);
  expect(points[3].cl / points[3].cd).toBeCloseTo(77, 0);
});

test('analyze gives the least Cp, and the stall when asked', async () => {
  const { points } = await json(['analyze', 'naca2412', '--re', '1e6', '--stall']);
  expect(points).toMatchObject([
    {
      status: 'confirmed',
      cpMin: expect.closeTo(-0.83, 1),
      clMax: expect.closeTo(1.53, 1),
      stallAlpha: expect.closeTo(16, -0.3),
    },
  ]);
});

test('analyze marks a stall that lies beyond its sweep as a lower bound', async () => {
  const { stdout } = await runCli(['analyze', 'naca0015', '--re', '1e6,1e8', '--stall']);
  const [peaked, rising] = stdout.trim().split('\n').slice(-2);
  expect(peaked).not.toContain('≥');
  expect(rising).toMatch(/≥ 2\.\d+ +≥ 22\.00/);
});

test('analyze refuses a point with a strong shock, and solves one without', async () => {
  const { points } = await json(['analyze', 'naca0012', '--re', '1e6', '--mach', '0.5,0.85', '--alpha', '3']);
  expect(points.map(({ status }) => status)).toEqual(['confirmed', 'failed']);
  expect(points[1].cause).toContain('shocks');
});

test('a campaign is run, listed, extended, replayed, saved and taken elsewhere', async () => {
  const folder = scratchFolder();
  const env = { FOILWRIGHT_HOME: join(folder, 'home é') };
  const [best, file] = [join(folder, 'best.dat'), join(folder, 'run.foilwright')];
  const first = await json(['run', 'paper-benchmark', '--iterations', '2', '--save-best', best], env);
  expect(first).toMatchObject({ evaluations: 7, lookedUp: false, llm: { calls: 0 } });
  expect(first.solverRuns).toBeGreaterThan(7);
  const alpha = String(first.best.design.alpha);
  const [again] = (await json(['analyze', best, '--re', '1e6', '--ncrit', '5', '--alpha', alpha])).points;
  expect(again.cl / again.cd / first.best.objective).toBeCloseTo(1, 2);

  const extended = await json(['resume', first.campaign.slice(0, 4), '--extend', '1'], env);
  expect(await json(['list'], env)).toMatchObject([
    { campaign: first.campaign, status: 'finished', evaluations: 8 },
  ]);
  await json(['save', first.campaign, '--history', join(folder, 'history.csv')], env);
  expect(readFileSync(join(folder, 'history.csv'), 'utf8').trim().split('\n')).toHaveLength(9);

  await json(['export', 'Paper benchmark', '--out', file], env);
  const elsewhere = { FOILWRIGHT_HOME: join(folder, 'elsewhere'), FOILWRIGHT_XFOIL: 'none' };
  const { campaign } = await json(['import', file], elsewhere);
  expect(await json(['replay', campaign], elsewhere)).toMatchObject({ ...extended, campaign });
  expect((await runCli(['replay', campaign], elsewhere)).stdout).toMatch(
    /Iteration 3: accepted unattended\n {2}Hypothesis \(built-in/,
  );
});

test('with no XFOIL the benchmark is looked up and says so, and other problems pause with the cure', async () => {
  const env = { FOILWRIGHT_XFOIL: 'none' };
  expect((await runCli(['run', 'paper-benchmark'], env)).stdout).toContain('looked up');
  const { exitCode, stderr } = await runCli(['run', 'glider'], env);
  expect([exitCode, stderr]).toEqual([
    1,
    expect.stringMatching(/XFOIL was not found.*\nGo on with: foilwright resume/),
  ]);
});

test('faults are plain messages: no stack trace, and nothing on standard output', async () => {
  const problem = join(scratchFolder(), 'problem.yaml');
  const text =
    'shape: {family: cst, baseline: naca2412}\npoints:\n  - {cl: 0.5, re: 1e6}\nobjective: min-drag\n';
  for (const [content, args, cause] of [
    [`${text}budjet: {}`, ['run', problem], /line 5.*budjet.*budget/is],
    [`${text}evaluator: {command: [rm, -rf, x]}`, ['run', problem], /\["rm","-rf","x"\].*--allow-command/s],
    [text, ['run', problem, '--strategy', 'best'], /strategy.*cycle-K/],
    [text, ['run', problem, '--advisor', 'claude'], /API key/],
    [text, ['analyze', 'naca2412', '--re', '1e6'], /--alpha or --cl/],
    [text, ['replay', 'nothing'], /no campaign "nothing"/],
  ]) {
    writeFileSync(problem, content);
    const { stdout, stderr, exitCode } = await runCli([...args, '--json']);
    expect([exitCode, stdout, stderr]).toEqual([1, '', expect.stringMatching(cause)]);
    expect(stderr).not.toMatch(/\n\s+at /);
  }
});

test('inspect gives a line for each file, good or bad', async () => {
  const { stdout, exitCode } = await runCli(['inspect', 'missing.dat', 'naca2412', '--json']);
  expect(stdout.split('\n').map((line) => JSON.parse(line))).toMatchObject([
    { file: 'missing.dat', error: expect.any(String) },
    { name: 'NACA 2412', thickness: expect.closeTo(0.12, 3), camber: expect.closeTo(0.02, 3) },
  ]);
  expect(exitCode).toBe(1);
});
