import { onTestFinished } from 'vitest';
import { StudyFolder } from '../../src-main/study/folder.ts';
import { readStudy } from '../../src-main/study/read-study.ts';
import { capFromNow, runRemaining, type StudyExecution } from '../../src-main/study/schedule.ts';
import { pickedSource } from '../../src-main/study/source.ts';
import type { Study } from '../../src-shared/study/study.ts';
import { scratchFolder } from '../support/scratch.ts';

export const MODEL = 'claude-sonnet-5-6';

/** A corner of the benchmark, which the bundled pool answers. */
export const SMALL_PROBLEM = `problem:
  shape: {family: naca4, m: {min: 3, max: 6, step: 1}, p: {min: 3, max: 5, step: 1}, t: {min: 8, max: 12, step: 1}}
  points: [{alpha: {min: 5, max: 6, step: 0.5}, re: 1e6, ncrit: 5}]
  objective: max-lift-to-drag
  budget: {initial: 3, iterations: 3}
`;

export function studyFrom(text: string, others: Record<string, string> = {}): Study {
  return readStudy(pickedSource({ 'study.yaml': text, ...others }, 'study.yaml'), { model: MODEL });
}

type Options = Partial<StudyExecution> & { spendingCap?: number };

export function newFolder(path = scratchFolder()) {
  const folder = new StudyFolder(path);
  onTestFinished(() => folder.close());
  async function run(study: Study, { spendingCap = 100, ...options }: Options = {}) {
    folder.store.saveStudy(study);
    await runRemaining({
      study,
      folder,
      connect: () => Promise.reject(new Error('This test has no key.')),
      cap: capFromNow(folder.store, spendingCap),
      onWait: () => {},
      threads: 1,
      signal: new AbortController().signal,
      evaluator: () => Promise.reject(new Error('This test has no solver.')),
      ...options,
    });
    return folder.findings(study);
  }
  return { store: folder.store, run };
}
