import { describeEffect } from '../../src-shared/campaign/brief-effect.ts';
import { briefOf } from '../../src-shared/campaign/state.ts';
import { formatCount } from '../../src-shared/format.ts';
import { changeInWords } from '../../src-shared/problem/describe-change.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { acceptProposal } from '../api/proposals.ts';
import { logBrief } from '../api/revise-brief.ts';
import type { Services } from '../api/services.ts';
import { extendBudget } from '../campaign/amend.ts';
import type { CampaignLog } from '../campaign/log.ts';
import { remark } from './output.ts';
import { numberedProposal } from './proposals.ts';
import { readStatedProblem } from './stated-problem.ts';

export interface BriefOptions {
  problem?: string;
  /** The number of a proposed change. */
  accept?: number;
  leaders?: number;
  extend?: number;
  iterations?: number;
}

/**
 * The file's budget is the whole campaign's, unless an option says how far to go. Where it is spent,
 * a new brief gets the file's `iterations` again, if designs cost next to nothing.
 */
export async function takeBrief(services: Services, log: CampaignLog, options: BriefOptions): Promise<void> {
  const { problem: path, accept, leaders } = options;
  const before = log.state;
  const stated = path === undefined ? briefOf(before) : readStatedProblem(path).problem;
  const isCounted = (options.extend ?? options.iterations) !== undefined;
  const problem = isCounted ? { ...stated, budget: before.problem.budget } : stated;
  const changes =
    accept === undefined
      ? await logBrief(services, log, { problem, leaders })
      : await acceptProposal(services, log, numberedProposal(before, accept).seq, { leaders });
  if (changes.length === 0) return void (path !== undefined && remark(`${path} states the brief in force.`));
  remark(
    [
      'The brief changes:',
      ...changes.map((change) => `  ${changeInWords(change)}`),
      describeEffect(before, log.state, leaders),
    ]
      .filter(Boolean)
      .join('\n'),
  );
  const { iterations } = problem.budget;
  const isNewAim = changes.some(({ label }) => !['Budget', 'Description'].includes(label));
  if (isCounted || !isNewAim || log.state.remaining > 0 || iterations === 0) return;
  if (!evaluatorOf(problem).repeatable)
    return remark('The budget is spent. To search on, add --iterations N.');
  extendBudget(log, iterations);
  remark(
    `The budget was spent, so the search gets the ${path === undefined ? 'brief' : 'file'}'s ${formatCount(iterations, 'more design')}.`,
  );
}
