import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { omit } from 'es-toolkit';
import { expect, test } from 'vitest';
import { StudyFolder } from '../../src-main/study/folder.ts';
import { runCli } from '../support/app.ts';
import { claudeForTest } from '../support/claude.ts';
import { copyOf, SHOWN, STEERED } from './released.ts';

test('a study that 0.1.0 left unfinished shows its figures as they were', () => {
  const folder = new StudyFolder(join(copyOf(STEERED), 'study'));
  const { results, output } = folder.findings(folder.store.study());
  expect(results).toMatchObject({
    range: SHOWN.study.range,
    comparisons: SHOWN.study.comparisons,
    arms: SHOWN.study.methods.map((method) => omit(method, ['totalCost'])),
  });
  expect(folder.store.account().spent).toBe(SHOWN.study.spent);
  expect(results.arms[1].totalCost).toBeCloseTo(SHOWN.study.methods[1].totalCost, 10);
  folder.close();
  expect(output('runs.csv')).toBe(readFileSync(join(STEERED, 'study', 'runs.csv'), 'utf8'));
});

test('the same command goes on with it, and pays for nothing twice', async () => {
  const claude = await claudeForTest();
  const copy = copyOf(STEERED);
  const args = ['study', join(copy, 'study.yaml'), '--out', join(copy, 'study'), '--yes', '--json'];
  const { stdout, stderr } = await runCli(args, claude.env);
  expect(JSON.parse(stdout), stderr).toMatchObject({
    finished: 4,
    failed: 0,
    methods: [{}, { recovered: 1 }],
  });
  // The run that was cut short had its starts and its first hypothesis.
  const predictions = ['predict', 'predict', 'predict'];
  expect(claude.requests.map(({ purpose }) => purpose)).toEqual([...predictions, 'update', ...predictions]);
});
