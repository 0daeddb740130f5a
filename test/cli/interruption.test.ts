import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { runCli } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { openTestEngine } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';

const RUN = ['run', 'paper-benchmark', '--seed', '4', '--init', 'random', '--json'];

function announcedCampaign(command) {
  return new Promise<string>((resolve, reject) => {
    createInterface(command.stderr).on('line', (line) => {
      const [, id] = /^Campaign (\w+):/.exec(line) ?? [];
      if (id) resolve(id);
    });
    void command.then(({ stderr }) => reject(new Error(stderr)));
  });
}

test('a run on live XFOIL that is killed again and again ends as an unbroken one does', async () => {
  const unbroken = JSON.parse((await runCli(RUN)).stdout);
  const engine = openTestEngine();
  const env = { FOILWRIGHT_HOME: engine.services.home };
  let id = '';
  for (const solved of [1, 6, 9]) {
    const command = runCli(id ? ['resume', id] : RUN, env);
    id = await announcedCampaign(command);
    await expect
      .poll(() => engine.state(id).observations.length, { interval: 5 })
      .toBeGreaterThanOrEqual(solved);
    command.kill('SIGKILL');
    await command;
    // Later kills may come too late on a fast machine, but the first must cut the run short.
    if (solved === 1) expect(engine.state(id).observations.length).toBeLessThan(15);
  }
  const resumed = JSON.parse((await runCli(['resume', id, '--json'], env)).stdout);
  expect(resumed.history).toEqual(unbroken.history);
  expect(resumed.best).toEqual(unbroken.best);
});

test('a second process cannot drive a running campaign, and can once the first has stopped', async () => {
  const claude = await claudeForTest();
  claude.fail('timeout');
  const env = { ...claude.env, FOILWRIGHT_HOME: scratchFolder() };
  const first = runCli([...RUN, '--evaluator', 'pool'], env);
  const id = await announcedCampaign(first);
  await expect.poll(() => claude.requests.length).toBe(1);

  expect(await runCli(['resume', id], env)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Another Foilwright process'),
  });
  expect((await runCli(['list'], env)).stdout).toContain('running');
  first.kill('SIGINT');
  await first;

  claude.recover();
  expect(JSON.parse((await runCli(['resume', id, '--json'], env)).stdout)).toMatchObject({
    evaluations: 15,
  });
});
