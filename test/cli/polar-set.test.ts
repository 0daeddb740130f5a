import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import { seligText } from '../../src-shared/formats/selig.ts';
import { runCli } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';
import { imported } from '../support/xflr5.ts';

function desk() {
  const folder = scratchFolder();
  const at = (...names: string[]) => join(folder, ...names);
  const fw = (...args: string[]) => runCli(args, { FOILWRIGHT_HOME: at('home') });
  const filesIn = (name: string) =>
    Object.fromEntries(readdirSync(at(name)).map((file) => [file, readFileSync(at(name, file), 'utf8')]));
  return { at, fw, filesIn };
}

const JOB = `name: Wing
shape: {family: naca4, m: 2, p: 4, t: {min: 9, max: 15}, baseline: naca2412, flap: {hinge: 0.75}}
points: [{alpha: 3, re: 3e5, reScaling: sqrt-cl, ncrit: 7, flap: 4}]
objective: max-lift-to-drag
evaluator: manual
budget: {initial: 1, iterations: 0}`;

test("a design's set has fixed-Re polars for each of the problem's flaps, and spares measurements", async () => {
  const { at, fw, filesIn } = desk();
  writeFileSync(at('job.yaml'), JOB);
  await fw('run', at('job.yaml'), '--name', 'Wing');
  const save = ['save', 'Wing', '--design', '1', '--polars', at('set'), '--re', '4e5,8e5', '--alpha', '0:2'];
  const { stdout, stderr, exitCode } = await fw(...save, '--json');
  expect(exitCode, stderr).toBe(0);
  const polars = imported(filesIn('set'));
  expect([...polars.keys()].sort()).toEqual([
    'Wing 1 flap 4 down: T1_Re0.40_M0.00_N7.0',
    'Wing 1 flap 4 down: T1_Re0.80_M0.00_N7.0',
    'Wing 1: T1_Re0.40_M0.00_N7.0',
    'Wing 1: T1_Re0.80_M0.00_N7.0',
  ]);
  const lift = (section: string) => polars.get(`${section}: T1_Re0.80_M0.00_N7.0`)[0][1];
  expect(lift('Wing 1 flap 4 down') - lift('Wing 1')).toBeCloseTo(0.27, 1);
  const [first] = JSON.parse(stdout).polars;
  expect(first).toMatchObject({
    section: 'Wing 1',
    re: 4e5,
    shortfalls: ['no negative lift', 'ends before the stall'],
  });

  expect((await fw(...save)).stdout).toContain('Saved 4 polars and 2 sections.');
  const measured = 'alpha,cl,cd\n1,0.3,0.008\n';
  writeFileSync(first.file, measured);
  expect((await fw(...save)).stderr).toContain('holds measurements');
  expect(readFileSync(first.file, 'utf8')).toBe(measured);
});

test("a coordinate file's polar runs from negative lift past the stall, and the file is never replaced", async () => {
  const { at, fw, filesIn } = desk();
  mkdirSync(at('own'));
  const own = seligText({ ...nacaByName('naca4412'), name: 'Root' }).replace('\n', '\n\n');
  writeFileSync(at('own', 'Root.dat'), own);
  const polars = ['polars', at('own', 'Root.dat'), '--re', '1e6', '--out'];
  expect((await fw(...polars, at('own'))).stderr).toContain('is one of the input files');
  expect(filesIn('own')).toEqual({ 'Root.dat': own });

  expect((await fw(...polars, at('set'))).stdout).toContain('from negative lift past the stall');
  const lifts = imported(filesIn('set'))
    .get('Root: T1_Re1.00_M0.00_N9.0')
    .map(([, cl]) => cl);
  expect(lifts[0]).toBeLessThan(-0.5);
  expect(Math.max(...lifts)).toBeGreaterThan(Math.max(1.5, lifts.at(-1)));
});

test.each([
  [['polars', 'naca2412', '--re', '1e5', '--ncrit', '7,9'], 'by Re alone'],
  [['polars', 'naca2412', '--re', '5e4:7e4:5e3'], 'could replace each other'],
  [['polars', 'naca2412'], 'Give --re'],
])('%j is refused', async (args, cause) => {
  const { at, fw } = desk();
  expect(await fw(...args, '--out', at('set'))).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining(cause),
  });
  expect(existsSync(at('set'))).toBe(false);
});
