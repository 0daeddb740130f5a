import type { OpenedProblem } from '../../src-shared/problem/open.ts';
import { problemQueries } from '../../src-shared/problem/queries.ts';
import { byReason } from '../../src-shared/xoptfoil2/unused-settings.ts';
import { openProblem } from '../files/load-problem.ts';
import { remark } from './output.ts';

/** Opens a problem, and remarks on what it leaves out of a job, and on what was probably not meant. */
export function readStatedProblem(path: string): OpenedProblem {
  const opened = openProblem(path);
  for (const { settings, reason } of byReason(opened.notHonoured ?? []))
    remark(`Not honoured: ${settings}. ${reason}`);
  for (const query of problemQueries(opened.problem)) remark(`Check: ${query}`);
  return opened;
}
