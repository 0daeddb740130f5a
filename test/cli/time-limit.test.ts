import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { scratchFolder } from '../support/scratch.ts';

const LOOKED_UP = ['run', 'paper-benchmark', '--evaluator', 'pool', '--name', 'Timed', '--json'];

test('a run that waits on Claude ends with its best saved, and can be resumed', async () => {
  const claude = await claudeForTest();
  const env = { ...claude.env, FOILWRIGHT_HOME: scratchFolder() };
  const saved = join(env.FOILWRIGHT_HOME, 'best.dat');
  await runCli([...LOOKED_UP, '--init', 'random', '--iterations', '0'], env);
  claude.fail('timeout');
  const timed = await runCli(
    ['resume', 'Timed', '--extend', '1', '--time-limit', '2', '--save-best', saved, '--json'],
    env,
  );
  expect(timed.exitCode).toBe(0);
  expect(JSON.parse(timed.stdout)).toMatchObject({
    status: 'paused',
    pause: { cause: 'time-limit' },
    evaluations: 5,
  });
  expect(existsSync(saved)).toBe(true);

  claude.recover();
  const resumed = await runCli(['resume', 'Timed', '--time-limit', '600', '--json'], env);
  expect(JSON.parse(resumed.stdout)).toMatchObject({ status: 'finished', evaluations: 6 });
});

test('a command that never answers is abandoned, and nothing is passed off as a result', async () => {
  const folder = scratchFolder();
  const [job, saved] = [join(folder, 'job.yaml'), join(folder, 'best.dat')];
  const problem = {
    shape: { family: 'naca4', m: 2, p: 4, t: { min: 8, max: 16 } },
    points: [{ cl: 0.5, re: 5e5 }],
    objective: 'min-absolute-drag',
    evaluator: { command: [process.execPath, '-e', 'setTimeout(() => {}, 6e5)'] },
  };
  writeFileSync(job, JSON.stringify(problem));
  const timed = await runCli([
    'run',
    job,
    '--allow-command',
    '--time-limit',
    '3',
    '--save-best',
    saved,
    '--json',
  ]);
  expect(timed).toMatchObject({
    exitCode: 0,
    stderr: expect.stringContaining('No design that meets every limit was confirmed'),
  });
  expect(JSON.parse(timed.stdout)).toMatchObject({ best: null, evaluations: 0 });
  expect(existsSync(saved)).toBe(false);
});

test.each(['0', 'soon', '1e9'])('a limit of %s is refused', async (limit) => {
  expect(await runCli([...LOOKED_UP, '--time-limit', limit])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('--time-limit'),
  });
});
