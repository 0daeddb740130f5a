import { expect, test } from 'vitest';
import { runCli } from '../support/app.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';

test('the bin is listed, and a campaign comes out of it by its name', async () => {
  const engine = openTestEngine();
  const cli = (...args: string[]) => runCli(args, { FOILWRIGHT_HOME: engine.services.home });
  const ids: string[] = [];
  for (const name of ['Fin', 'Rib', 'Rib']) {
    ids.push(await engine.create({ ...lookedUp({ initial: 2, iterations: 0 }), name }));
    await engine.call('DELETE', `/campaigns/${ids.at(-1)}`);
  }
  const [fin, ...ribs] = ids;
  const { keptUntil, deletedAt } = (await engine.call('GET', '/bin')).find(({ name }) => name === 'Fin');
  expect(Date.parse(keptUntil) - Date.parse(deletedAt)).toBe(30 * 24 * 3600 * 1000);
  const [, ...rows] = (await cli('list', 'fin', '--deleted')).stdout.split('\n');
  expect(rows).toEqual([
    expect.stringMatching(`^ *${fin} +Fin +finished +2/2 .* ${keptUntil.slice(0, 10)}$`),
  ]);

  const { stderr } = await cli('restore', 'Rib');
  for (const id of ribs) expect(stderr).toContain(id);
  expect(JSON.parse((await cli('restore', 'Fin', '--json')).stdout)).toEqual({ campaign: fin });
  expect(await engine.call('GET', '/campaigns')).toMatchObject([{ campaign: fin, evaluations: 2 }]);
  expect(await cli('restore', 'Fin')).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('bin') });
});
