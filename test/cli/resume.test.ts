import { expect, test } from 'vitest';
import { runCli } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { scratchFolder } from '../support/scratch.ts';

const SHORT = ['paper-benchmark', '--evaluator', 'pool', '--initial', '3', '--iterations', '1'];

async function pausedAtTheStarts() {
  const claude = await claudeForTest();
  const env = { ...claude.env, FOILWRIGHT_HOME: scratchFolder() };
  claude.fail(404);
  await runCli(['run', ...SHORT, '--name', 'Stuck', '--init', 'single', '--model', 'claude-misspelt'], env);
  const resume = async (...options: string[]) =>
    JSON.parse((await runCli(['resume', 'Stuck', '--json', ...options], env)).stdout);
  return { claude, resume };
}

test('resume replaces the model, and the model for the starts', async () => {
  const { claude, resume } = await pausedAtTheStarts();
  claude.recover();
  const outcome = await resume('--model', 'claude-haiku-5-5', '--start-model', 'claude-opus-5-6');
  expect(outcome.status).toBe('finished');
  const asked = claude.requests.slice(1).map(({ purpose, body }) => `${purpose} ${body.model}`);
  expect([...new Set(asked)]).toEqual([
    'starts claude-opus-5-6',
    'update claude-haiku-5-5',
    'predict claude-haiku-5-5',
  ]);
});

test('the built-in advisor also gets a campaign past starts that Claude could not propose', async () => {
  const { claude, resume } = await pausedAtTheStarts();
  expect((await resume('--advisor', 'builtin')).status).toBe('finished');
  expect(claude.requests).toHaveLength(1);
});
