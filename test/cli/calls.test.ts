import { expect, test } from 'vitest';
import { forkCampaign } from '../../src-main/campaign/fork.ts';
import { runCli } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { openTestEngine } from '../support/engine.ts';

const RUN = ['run', 'paper-benchmark', '--evaluator', 'pool', '--strategy', 'cycle-3'];

test('after a kill, the call that was under way counts once, and its siblings are not bought again', async () => {
  const claude = await claudeForTest();
  claude.fail('stall', { purpose: 'predict', after: 2, times: 1 });
  const { services, state, act } = openTestEngine();
  const env = { ...claude.env, FOILWRIGHT_HOME: services.home };
  const killed = runCli(RUN, env);
  await expect.poll(() => claude.requests.length).toBe(4);
  const [{ campaign: id }] = services.driver.list();
  await expect.poll(() => state(id).calls.length).toBe(3);
  killed.kill('SIGKILL');
  await killed;
  const fork = forkCampaign(services.library, id, state(id).seq);

  expect(await runCli(['resume', id], env)).toMatchObject({ exitCode: 0 });
  expect(claude.requests).toHaveLength(41);
  expect(state(id).calls.filter(({ fault }) => fault)).toMatchObject([
    { atMost: true, outputTokens: 16_000 },
  ]);
  expect((await act(fork, 'resume')).calls).toHaveLength(3);
});

test('a wait for a rate limit is shown, and so is the cap, in cents', async () => {
  const claude = await claudeForTest();
  claude.fail(429, { retryAfterSeconds: 60 });
  const command = runCli([...RUN, '--spending-cap', '0.5'], claude.env);
  let shown = '';
  command.stderr.on('data', (text) => (shown += text));
  await expect.poll(() => shown).toMatch(/up to \$0\.50.*rate limit was reached\. Trying again in \d+ s/s);
  command.kill('SIGINT');
  await command;
});
