import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { StudyFolder } from '../../src-main/study/folder.ts';
import { runCli } from '../support/app.ts';
import { scratchFolder } from '../support/scratch.ts';
import { studyFrom } from './support.ts';

const METHODS = 'repeats: 1\nmethods: [{name: Auto}]';
const glider = (shape: string, re = 4e5) =>
  `problem: {name: Glider, shape: {family: cst, baseline: naca2409${shape}}, points: [{cl: 0.6, re: ${re}}], objective: min-drag}\n${METHODS}`;

test.each([
  ['a default that has changed', glider(''), 1],
  ['an example that has changed', `problem: glider\n${METHODS}`, 1],
  ['no problem that the user has changed', glider('', 5e5), 0],
  ['no freedom that the user has changed', glider(', freedom: 2'), 0],
])('a folder keeps its runs across %s', async (_, text, finished) => {
  const path = scratchFolder();
  const [folder, begun] = [new StudyFolder(path), studyFrom(glider(', freedom: 1'))];
  folder.store.saveStudy(begun);
  folder.store.saveResult([begun.arms[0].recipe, 0, 0], { fault: null });
  folder.close();
  writeFileSync(join(path, 'study.yaml'), text);
  const { stdout, stderr } = await runCli([
    'study',
    join(path, 'study.yaml'),
    '--out',
    path,
    '--estimate',
    '--json',
  ]);
  expect(JSON.parse(stdout), stderr).toMatchObject({ finished });
  expect(stderr.includes('that it began with')).toBe(finished > 0);
});
