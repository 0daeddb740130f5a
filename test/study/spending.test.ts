import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StudyStore } from '../../src-main/study/store.ts';
import { runCli } from '../support/app.ts';
import { claudeForTest, mostInFlight, spendthrift } from '../support/claude.ts';
import { scratchFolder } from '../support/scratch.ts';
import { newFolder, SMALL_PROBLEM, studyFrom } from './support.ts';

const CYCLE = `${SMALL_PROBLEM}methods: [{name: Cycle, strategy: cycle-3}]\n`;
const CALLS_IN_A_RUN = 12;

test('runs in several threads never pass the cap together, and buy nothing twice', async () => {
  const claude = await claudeForTest({ usage: spendthrift, delaySeconds: 0.02 });
  const study = studyFrom(`${CYCLE}repeats: 4`);
  const { store, run } = newFolder();
  await expect(run(study, { ...claude, spendingCap: 1.5, threads: 2 })).rejects.toThrow('cap of $1.50');
  expect(store.account().spent).toSatisfy((spent: number) => spent > 1.45 && spent <= 1.5);
  expect((await run(study, claude)).results.arms[0]).toMatchObject({ finished: 4, recovered: 0 });
  expect(claude.requests).toHaveLength(4 * CALLS_IN_A_RUN);
});

test('a small cap pays for a study that fits in it, a call at a time', async () => {
  const claude = await claudeForTest({ delaySeconds: 0.01 });
  const { results } = await newFolder().run(studyFrom(`${CYCLE}repeats: 2`), {
    ...claude,
    spendingCap: 0.15,
    threads: 2,
  });
  expect([results.arms[0].finished, mostInFlight(claude)]).toEqual([2, 1]);
});

test('a wait is reported, and a key that is gone ends the execution and counts against no method', async () => {
  const claude = await claudeForTest();
  claude.fail(429, { times: 1 });
  const study = studyFrom(`${CYCLE}repeats: 1`);
  const { run } = newFolder();
  const waits: string[] = [];
  const connect = () => (waits.length > 0 ? Promise.reject(new Error('There is no key.')) : claude.connect());
  await expect(run(study, { connect, onWait: ({ cause }) => waits.push(cause) })).rejects.toThrow('no key');
  expect([waits, claude.requests.length]).toEqual([['rate-limit'], 1]);
  expect((await run(study, claude)).results.arms[0]).toMatchObject({ finished: 1, recovered: 0 });
});

test('after a kill, the call that was under way counts, and its siblings are not bought again', async () => {
  const claude = await claudeForTest();
  claude.fail('stall', { purpose: 'predict', after: 2, times: 1 });
  const out = scratchFolder();
  const file = join(out, 'study.yaml');
  writeFileSync(file, `${CYCLE}repeats: 1`);
  const execute = () => runCli(['study', file, '--out', out, '--yes', '--json'], claude.env);
  const killed = execute();
  await expect.poll(() => claude.requests.length).toBe(4);
  const store = new StudyStore(out);
  const ended = () =>
    store.entries(store.unfinished()[0]).filter(({ event }) => event.type === 'model-called');
  await expect.poll(ended).toHaveLength(3);
  store.close();
  killed.kill('SIGKILL');
  await killed;

  const { finished, spent } = JSON.parse((await execute()).stdout);
  expect([finished, claude.requests.length]).toEqual([1, CALLS_IN_A_RUN + 1]);
  expect(spent).toSatisfy((dollars: number) => dollars > 0.16 && dollars < 0.32);
});
