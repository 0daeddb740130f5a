import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';

const PROBLEM = `name: Tunnel
shape: {family: naca4, m: {min: 0, max: 6}, p: 4, t: {min: 9, max: 15}, baseline: naca2412}
points: [{cl: 0.5, re: 3e5, cm: {min: -0.08}}]
objective: min-drag
evaluator: manual
budget: {initial: 2, iterations: 0}`;

test('a manual campaign is fed by sheets: baseline, part of a batch, and a correction', async () => {
  const folder = scratchFolder();
  const env = { FOILWRIGHT_HOME: folder };
  const [problem, sheet] = [join(folder, 'tunnel.yaml'), join(folder, 'sheet.csv')];
  const feed = (text) => {
    writeFileSync(sheet, text);
    return runCli(['resume', 'Tunnel', '--results', sheet, '--json'], env);
  };
  writeFileSync(problem, PROBLEM);
  expect((await runCli(['run', problem, '--init', 'random'], env)).stderr).toContain('  baseline');

  const { waiting } = JSON.parse(
    (await feed('Run 7\n\nDesign;Alpha;CD;CM\nBaseline;2,5;0,010;-0,05\n')).stdout,
  );
  const next = join(folder, 'next.csv');
  await runCli(['save', 'Tunnel', '--sheet', next], env);
  const blank = readFileSync(next, 'utf8');
  expect(blank).toMatch(/^design,re,alpha,cl,cd,cm,.*\s+1,300000,,0.5,,,.*\s+2,300000,,0.5,,,/);

  const { m, t } = waiting[0].design;
  expect((await feed(`m,t,alpha,cd,cm\n${m.toFixed(2)},${t.toFixed(2)},2,0.09,-0.1`)).stderr).toMatch(
    /nearly.*#1/,
  );
  await feed(blank.replace('1,300000,,0.5,,', '1,300000,2,0.5,0.09,-0.1'));
  expect((await runCli(['replay', 'Tunnel'], env)).stdout).toMatch(
    /#1 comes nearest.*limit on CM from -0.08 to -0.1/,
  );
  expect((await feed(`m,t,alpha,cd,cm\n${m},${t},2,0.009,-0.05`)).stderr).toMatch(/#1 another result/);

  const { stdout, stderr } = await feed('design,alpha,cd,cm\n#1,2,0.009,-0.05\n2,failed\n');
  expect(stderr).toContain(
    'Took 1 result, and corrected 1. Design #1 had CD 0.09 and CM -0.1, and now has CD 0.009 and CM -0.05.',
  );
  expect(JSON.parse(stdout)).toMatchObject({
    status: 'finished',
    evaluations: 2,
    best: { objective: expect.closeTo(0.9) },
  });
  expect((await feed('m,t,alpha,cd,cm\n1,10,3,0.011,-0.03')).stderr).toContain('is new, as design #3.');
  expect((await runCli(['fork', 'Tunnel', '--at', '0'], env)).stderr).toContain('no review to open again');
});
