import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { runCli } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { scratchFolder } from '../support/scratch.ts';
import { SMALL_PROBLEM } from './support.ts';

const METHODS =
  'repeats: 2\nmethods: [{name: "=GP()", strategy: gp-only}, {name: Cycle, strategy: cycle-3}]\n';

function studyCommand(text: string) {
  const folder = scratchFolder();
  const [file, out] = [join(folder, 'study.yaml'), join(folder, 'out')];
  writeFileSync(file, text);
  return { out, args: ['study', file, '--out', out, '--json', '--threads', '1'] };
}

test('with no key Claude is refused, and the other methods run only on request', async () => {
  const { args, out } = studyCommand(SMALL_PROBLEM + METHODS);
  expect(await runCli(args)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/need Claude.*Cycle.*--without-claude/),
  });
  const { stdout, exitCode } = await runCli([...args, '--without-claude']);
  expect(exitCode).toBe(0);
  expect(JSON.parse(stdout).methods).toMatchObject([{ finished: 2 }, { finished: 0, scores: null }]);
  expect(csvParse(readFileSync(join(out, 'methods.csv'), 'utf8'))[0].method).toBe("'=GP()");
});

test('it asks before spending, refuses a second process, and resumes mid-run after a kill', async () => {
  const claude = await claudeForTest();
  const { args, out } = studyCommand(SMALL_PROBLEM + METHODS);
  expect((await runCli(args, claude.env)).stderr).toMatch(/24 calls.*Nothing was spent/s);
  expect(claude.requests).toHaveLength(0);

  claude.fail('timeout', { purpose: 'predict' });
  // Room for the greatest cost of all six predictions at once.
  const spending = [...args, '--yes', '--spending-cap', '50'];
  const killed = runCli(spending, claude.env);
  await expect.poll(() => claude.requests.length).toBe(8);
  expect((await runCli([...args, '--yes'], claude.env)).stderr).toContain(
    'Another Foilwright process is running this study',
  );
  killed.kill('SIGKILL');
  await killed;

  claude.recover();
  const { stdout } = await runCli(spending, claude.env);
  expect(JSON.parse(stdout)).toMatchObject({ runs: 4, finished: 4 });
  expect(claude.requests.filter(({ purpose }) => purpose === 'update')).toHaveLength(6);
  expect(existsSync(join(out, 'report.html'))).toBe(true);
});

test("a problem's command runs only with consent", async () => {
  const program = 'console.log(JSON.stringify({points: [{alpha: 5, cl: 1, cd: 0.01, cm: 0}]}))';
  const problem = SMALL_PROBLEM.replace('initial: 3, iterations: 3', 'initial: 2, iterations: 0');
  const { args } = studyCommand(
    `${problem}  evaluator: {command: ${JSON.stringify([process.execPath, '-e', program])}}\nrepeats: 1\nmethods: [{name: GP, strategy: gp-only}]`,
  );
  expect((await runCli([...args, '--yes'])).stderr).toContain('--allow-command');
  expect(JSON.parse((await runCli([...args, '--allow-command'])).stdout).range.best).toBe(100);
});

test('--model replaces a model that is not found, for good, and --advisor needs no key', async () => {
  const claude = await claudeForTest();
  const { args } = studyCommand(`${SMALL_PROBLEM}model: claude-misspelt\n${METHODS}`);
  claude.fail(404);
  expect((await runCli([...args, '--yes'], claude.env)).stderr).toContain('Add --model');
  claude.recover();
  await runCli([...args, '--yes', '--repeats', '1', '--model', 'claude-haiku-5-5'], claude.env);
  const { arms } = JSON.parse((await runCli([...args, '--estimate'])).stdout);
  expect(arms[1]).toMatchObject({ finished: 1, models: ['claude-haiku-5-5'], calls: 12 });
  const { stdout } = await runCli([...args, '--advisor', 'builtin']);
  expect(JSON.parse(stdout).methods[1]).toMatchObject({ finished: 2, advisors: ['Claude', 'built-in'] });
});
