import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/app.ts';
import { engineWithClaude, lookedUp } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';
import { DIGITS } from '../tradeoff/jobs.ts';

test('run prices the limits; tradeoff traces, saves and picks; replay shows both without XFOIL', async () => {
  const folder = scratchFolder();
  const env = { FOILWRIGHT_HOME: folder };
  const json = async (...words) => JSON.parse((await runCli([...words, '--json'], env)).stdout);
  writeFileSync(join(folder, 'job.yaml'), JSON.stringify(DIGITS));
  const ran = await json('run', join(folder, 'job.yaml'));
  expect(ran.prices).toMatchObject([{ measure: 'thickness', from: 0.12, to: 0.11, predicted: true }]);

  const range = ['--limit', 'thickness', '--from', '0.14', '--to', '0.1', '--points', '3'];
  const { points, files } = await json('tradeoff', 'Digits', ...range, '--save', join(folder, 'curve'));
  expect(points.map(({ limit, design }) => [limit, design.t])).toEqual([
    [0.1, 10],
    [0.12, 12],
    [0.14, 14],
  ]);
  expect(readFileSync(files[0], 'utf8')).toMatch(/^Digits thickness 0\.1\n/);

  const replayed = await runCli(['replay', 'Digits'], { ...env, FOILWRIGHT_XFOIL: join(folder, 'none') });
  expect(replayed.stdout).toContain(`as predicted:\n  ${ran.prices[0].words}`);
  expect(replayed.stdout).toMatch(/CD against thickness.*\n.*\n≥ 10 % c +10\.0\d +0\.00\d+ +NACA \d410/);

  const picked = await json('tradeoff', 'Digits', '--pick', '0.1');
  expect(picked.solverRuns).toBe(0);
  expect((await json('replay', 'Digits')).best).toMatchObject({
    number: picked.best,
    design: points[0].design,
  });

  const refused = await runCli(['tradeoff', 'Digits', '--limit', 'thickness', '--from', '0.1'], env);
  expect([refused.exitCode, refused.stderr]).toEqual([
    1,
    expect.stringContaining('needs --limit, --from and --to'),
  ]);
}, 180_000);

test('picking a point asks Claude nothing, though the budget has designs left', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(lookedUp({ initial: 4, iterations: 3 }), { init: 'random' });
  const asked = engine.claude.requests.length;
  const env = { ...engine.claude.env, FOILWRIGHT_HOME: engine.services.home };
  const range = ['--limit', 'thickness', '--from', '0.12', '--to', '0.16', '--points', '2'];
  const picked = await runCli(['tradeoff', id, ...range, '--pick', '0.12'], env);
  expect(picked.stdout).toContain('The brief now has that limit');
  expect([engine.claude.requests.length, engine.state(id).remaining]).toEqual([asked, 3]);
}, 60_000);
