import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { continued, saveChanged, withChange } from '../../src-main/study/change.ts';
import { planOf } from '../../src-main/study/plan.ts';
import { claudeForTest } from '../support/claude.ts';
import { engineWithClaude } from '../support/engine.ts';
import { MODEL, newFolder, SMALL_PROBLEM, studyFrom } from './support.ts';

const OTHER = 'claude-haiku-5-5';
const CALLS_IN_A_RUN = 3 * 4;
const cycle = (repeats: number, more = '') =>
  `${SMALL_PROBLEM}repeats: ${repeats}\nmethods: [{name: Cycle, strategy: cycle-3${more}}]`;
const changed = (store, study, change) => saveChanged(store, study, withChange(store, study, change, MODEL));
const modelsAsked = (requests) => requests.map(({ body }) => body.model);

test('a paused run shows what it has spent, and its paid calls are no longer to do', async () => {
  const claude = await claudeForTest();
  const study = studyFrom(cycle(1));
  const { store, run } = newFolder();
  const whole = planOf(store, study);
  const connect = async () => {
    if (claude.requests.length >= 4) throw new Error('The key is gone.');
    return claude.connection;
  };
  await expect(run(study, { connect })).rejects.toThrow('The key is gone.');

  const [arm] = planOf(store, study).arms;
  expect(store.account().spent).toBeGreaterThan(0);
  expect(arm).toMatchObject({ finished: 0, spent: store.account().spent, calls: CALLS_IN_A_RUN - 4 });
  expect(arm.cost).toBeCloseTo((whole.cost * 2) / 3, 9);
  const { results } = await run(study, { signal: AbortSignal.abort() });
  expect(results.arms[0].totalCost).toBe(arm.spent);
});

test('finished runs outlast a change of model and of advisor, and the report says what ran them', async () => {
  const claude = await claudeForTest();
  const { store, run } = newFolder();
  await run(studyFrom(cycle(1)), claude);
  await run(changed(store, continued(store, studyFrom(cycle(2))), { model: OTHER }), claude);
  const last = changed(store, continued(store, studyFrom(cycle(3))), { advisor: 'builtin' });
  const { results, output } = await run(last, claude);

  expect(modelsAsked(claude.requests)).toEqual(
    [MODEL, OTHER].flatMap((id) => Array(CALLS_IN_A_RUN).fill(id)),
  );
  expect(csvParse(output('runs.csv')).map(({ advisor, model }) => [advisor, model])).toEqual([
    ['Claude', MODEL],
    ['Claude', OTHER],
    ['built-in', ''],
  ]);
  expect(output('report.html')).toContain(
    `1 run advised by ${MODEL}; 1 run advised by ${OTHER}; 1 run advised by the built-in advisor`,
  );
  expect(results.arms[0].totalCost).toBeCloseTo(store.account().spent, 9);
  // A method that has the other model from its file takes over none of these runs.
  expect(planOf(store, continued(store, studyFrom(cycle(3, `, model: ${OTHER}`)))).finished).toBe(0);
});

test('a run whose model was retired half way goes on from its log with the new one', async () => {
  const claude = await claudeForTest();
  const { store, run } = newFolder();
  claude.replies.update = () => void (claude.requests.length > 1 && claude.fail(404));
  const study = studyFrom(cycle(1, ', init: single'));
  expect((await run(study, claude)).results.arms[0].failed).toBe(1);

  claude.recover();
  claude.replies.update = undefined;
  const paid = claude.requests.length;
  const after = changed(store, study, { model: OTHER });
  const { calls } = planOf(store, after);
  const { results } = await run(after, claude);
  expect(modelsAsked(claude.requests.slice(paid))).toEqual(Array(CALLS_IN_A_RUN - 1).fill(OTHER));
  expect(calls).toBe(CALLS_IN_A_RUN - 1);
  expect(results.arms[0].ranBy).toEqual([
    { by: `advised by ${MODEL} and ${OTHER} and started by ${MODEL}`, runs: 1 },
  ]);
  expect(planOf(store, after).arms[0].spent).toBeCloseTo(store.account().spent, 9);
});

test("a method's own model changes only when that method is named", () => {
  const study = studyFrom(`${SMALL_PROBLEM}model: of-the-file
methods:
  - {name: Plain, strategy: cycle-3, init: debate}
  - {name: Own, strategy: cycle-3, model: its-own}
  - {name: Own starts, strategy: gp-only, init: debate, startModel: its-own}
  - {name: Free}`);
  const { store } = newFolder();
  const models = (change) =>
    withChange(store, study, change, MODEL).arms.map(
      ({ method }) => `${method.model ?? '-'} ${method.startModel ?? '-'}`,
    );
  expect(withChange(store, study, {}, MODEL)).toEqual(study);
  expect(models({ model: 'new' })).toEqual(['new new', 'its-own -', '- its-own', '- -']);
  expect(models({ startModel: 'new' })).toEqual(['of-the-file new', 'its-own -', '- its-own', '- -']);
  expect(models({ model: 'new', methods: ['own', 'Own starts'] })).toEqual([
    'of-the-file of-the-file',
    'new -',
    '- new',
    '- -',
  ]);
  expect(models({ advisor: 'claude', methods: ['Free'] }).at(-1)).toBe(`${MODEL} -`);
  expect(() => models({ model: 'new', methods: ['Nobody'] })).toThrow('The methods are Plain; Own');
});

async function runningStudy(spendingCap: number) {
  const engine = await engineWithClaude();
  const files = { 'mine.yaml': cycle(1) };
  const { study } = await engine.call('POST', '/studies', { files });
  const status = () => engine.call('GET', `/studies/${study}`);
  const change = (body) => engine.call('POST', `/studies/${study}/method`, body);
  const start = () => engine.call('POST', `/studies/${study}/start`, { spendingCap });
  return { engine, files, status, change, start };
}

test('a running study goes on under another model, which opening its file again does not undo', async () => {
  const { engine, files, status, change, start } = await runningStudy(5);
  engine.claude.fail('timeout', { times: 1 });
  await start();
  await expect.poll(() => engine.claude.requests.length).toBe(1);
  await change({ model: OTHER });
  await expect.poll(status).toMatchObject({ finished: 1, running: null });
  expect(new Set(modelsAsked(engine.claude.requests.slice(1)))).toEqual(new Set([OTHER]));
  await engine.call('POST', '/studies', { files });
  expect(await status()).toMatchObject({ finished: 1, arms: [{ model: OTHER }] });
});

test('a call that a kill cut short does not change what a running study may still spend', async () => {
  const { engine, files, status, change, start } = await runningStudy(5);
  const { recipe, method } = studyFrom(files['mine.yaml']).arms[0];
  const { store } = newFolder(join(engine.services.home, 'studies', (await status()).id));
  const [created] = CampaignLog.inMemory(store.study().problem, method).entries;
  store.append([recipe, 0, 0], created);
  const call = { purpose: 'update', model: MODEL, inputTokens: 1, cachedTokens: 0, outputTokens: 1, cost: 2 };
  store.log([recipe, 0, 0]).append({ type: 'call-sent', call });

  engine.claude.fail('timeout');
  await start();
  expect(await status()).toMatchObject({ spent: 2, spendingCap: 5 });
  await change({ spendingCap: 1 });
  expect(await status()).toMatchObject({ spent: 2, spendingCap: 1 });
});
