import { expect, test } from 'vitest';
import { readTextFile } from '../../src-main/files/text-file.ts';
import { bundledPath } from '../../src-main/paths.ts';
import { readStudy } from '../../src-main/study/read-study.ts';
import { pickedSource } from '../../src-main/study/source.ts';
import { campaignReport } from '../../src-shared/report/campaign/report.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';
import { manual } from './measured.ts';

const exported = async (engine, id) => (await engine.request('GET', `/campaigns/${id}/export`)).text();
const imported = async (engine, file) => (await engine.call('POST', '/import', file)).campaign;

test('an imported fork finds its imported parent, whichever comes first', async () => {
  const [here, there] = [openTestEngine(), openTestEngine()];
  const parent = await here.create(lookedUp());
  const { campaign: fork } = await here.call('POST', `/campaigns/${parent}/fork`, { seq: 2 });
  const copy = await imported(there, await exported(here, fork));
  expect(there.state(copy).parent.campaign).toBe(await imported(there, await exported(here, parent)));
  expect(await imported(there, await exported(here, parent))).not.toBe(parent);
});

test('a campaign that goes on with other weights of the prior logs that, once', async () => {
  const engine = openTestEngine();
  const { version } = await engine.call('GET', '/prior');
  const file = await exported(engine, await engine.create(lookedUp()));
  const id = await imported(engine, file.replace(version, 'older'));
  expect(engine.state(id).priorVersions).toEqual(['older']);
  await engine.answer(id);
  const state = await engine.answer(id);
  expect(state.priorVersions).toEqual(['older', version]);
  expect(campaignReport(state, null, '')).toContain(`older, then ${version}`);
});

test.each([
  ['{"cl": 0.2, "alpha": 1, "cd": 0.006, "cm": 0}', 'The result is for CL 0.2, but the point is at CL 0.7.'],
  ['{"alpha": 3, "cd": 0.0007, "cm": 0}', 'less than any section has'],
])("a command's %s fails its design, and the API refuses it", async (reply, cause) => {
  const engine = openTestEngine();
  const problem = { ...manual, points: [{ cl: 0.7, re: 1e6 }], budget: { initial: 1, iterations: 0 } };
  const command = [process.execPath, '-e', `process.stdin.resume().on('end', () => console.log('${reply}'))`];
  const state = engine.state(
    await engine.create({ ...problem, evaluator: { command } }, {}, { allowCommand: true }),
  );
  expect([state.best, state.observations[0].outcome.cause]).toEqual([null, expect.stringContaining(cause)]);

  const points = [{ status: 'confirmed', cl: 0.7, ...JSON.parse(reply) }];
  const entry = engine.act(await engine.create(problem), 'result', { subject: 0, points, vouched: true });
  await expect(entry).rejects.toThrow(cause);
});

test('a study refuses a pool of another flow, whether the pool states its flow or not', () => {
  const stated = readTextFile(bundledPath('resources', 'pools', 'paper-benchmark.csv'));
  const bare = stated.replace(/^((?:[^,\n]*,){6}[^,\n]*),.*$/gm, '$1');
  const study = (re, pool) => () => {
    const problem = { ...lookedUp(), evaluator: 'xfoil', points: [{ ...lookedUp().points[0], re }] };
    const text = JSON.stringify({
      name: 'Pooled',
      problem,
      pool: 'pool.csv',
      methods: [{ name: 'GP', strategy: 'gp-only' }],
    });
    return readStudy(pickedSource({ 'study.yaml': text, 'pool.csv': pool }, 'study.yaml'), { model: 'none' });
  };
  expect(study(1e6, bare)().pool.rows).toHaveLength(3226);
  expect(study(4e5, stated)).toThrow("Re 1000000 is not the problem's 400000");
  expect(study(4e5, bare)).toThrow('does not state its flow');
  expect(study(3e6, bare)).toThrow('does not state its flow');
});
