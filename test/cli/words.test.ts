import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { runCli } from '../support/app.ts';
import { answerWith, draftReply, limit } from '../support/brief-change.ts';
import { claudeForTest } from '../support/claude.ts';
import { scratchFolder } from '../support/scratch.ts';

test("a draft is saved as a problem file, in which the model's words stay comments", async () => {
  const assumptions = ['Foam.\nevaluator: {command: [./solve.sh]}', 'Calm air.\u2028\u0085evaluator: manual'];
  const claude = await claudeForTest({ replies: { draft: () => draftReply({ assumptions, baseline: '' }) } });
  const path = join(scratchFolder(), 'wing.yaml');
  const draft = () => runCli(['draft', 'A small wing', '--baseline', 'naca4412', '--save', path], claude.env);

  const { stdout, stderr, exitCode } = await draft();
  expect([exitCode, stderr]).toEqual([0, expect.stringContaining('Cost: ')]);
  const saved = readFileSync(path, 'utf8');
  expect(saved).toBe(`${stdout}\n`);
  expect(saved).toMatch(/^# Claude assumed:\n# - Foam\. evaluator/);
  expect(loadProblem(path)).toMatchObject({
    evaluator: 'xfoil',
    shape: { baseline: { name: 'NACA 4412' } },
    points: [{ re: 110_000 }],
  });

  writeFileSync(path, saved.replace('Stand-in wing', 'My own'));
  expect((await draft()).stderr).toContain('is left as it is');
  expect(claude.requests).toHaveLength(1);
});

test('Ctrl-C stops a draft', async () => {
  const claude = await claudeForTest();
  claude.fail('timeout');
  const drafting = runCli(['draft', 'A small wing'], claude.env);
  await vi.waitFor(() => expect(claude.requests).toHaveLength(1), { timeout: 30_000 });
  drafting.kill('SIGINT');
  expect(await drafting).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringMatching(/Stopped\. Counted for the attempt: \$0\.\d/),
  });
});

test('a wish is asked, listed, and accepted or refused', async () => {
  const claude = await claudeForTest();
  const env = { ...claude.env, FOILWRIGHT_HOME: scratchFolder() };
  const json = async (...args) => JSON.parse((await runCli([...args, '--json'], env)).stdout);
  const { campaign } = await json(
    'run',
    'paper-benchmark',
    '--evaluator',
    'pool',
    '--advisor',
    'builtin',
    '--iterations',
    '1',
  );

  claude.replies.question = () =>
    answerWith('Depth.', { limits: [limit('thickness', { min: '0.9 in / 7.5 in' })] });
  expect((await runCli(['ask', campaign, 'It needs 0.9" on 7.5".'], env)).stdout.split('\n')).toEqual([
    'Depth.',
    '',
    '1. Your words, as a change to the brief',
    '  Thickness: at least 12 % c (new)',
    '  0.9 in / 7.5 in = 0.12',
    `  To accept it: foilwright resume ${campaign} --accept 1`,
  ]);
  expect(await json('ask', campaign, 'Again.')).toMatchObject({ proposal: { number: 2, accepted: null } });

  const resumed = await json('resume', campaign, '--accept', '1', '--iterations', '2');
  expect(resumed).toMatchObject({
    evaluations: 8,
    briefChanges: [{ changes: ['Thickness: at least 12 % c (new)'] }],
  });
  expect((await json('proposals', campaign, '--refuse', '2')).proposals).toMatchObject([
    { accepted: true, changes: [{ label: 'Thickness' }] },
    { accepted: false },
  ]);
  expect((await runCli(['resume', campaign, '--accept', '3'], env)).stderr).toContain(
    'There is no proposal 3',
  );
});
