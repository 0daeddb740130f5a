import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { startClaudeStandIn } from '../../test/support/claude-stand-in.ts';
import { jobFiles } from '../jobs/support.ts';
import { withDesigns } from '../optimizer/campaigns.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { campaignOn, describeSizes, type ReviewSize, reviewSizes } from './campaigns.ts';
import { busiest, type Script } from './scripts.ts';

/** The target is "about $0.10". */
const MOST_DOLLARS = 0.11;
const DESIGNS_AFTER_STARTS = 2;

/** What a review costs, from the real prompts and results of each design job. The replies are a stand-in's. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const xfoil = new Xfoil({ cache: new Map() });
  async function row(name: string, deliberate?: Script): Promise<BenchRow> {
    const claude = await startClaudeStandIn({ replies: { deliberate } });
    const sizes: ReviewSize[] = [];
    for (const problem of jobFiles(shared).map((job) => loadProblem(job))) {
      const short = withDesigns(problem, problem.budget.initial + DESIGNS_AFTER_STARTS);
      sizes.push(...reviewSizes((await campaignOn(xfoil, short, {}, claude.connect)).log.state));
    }
    await claude.close();
    const met = sizes.every(({ dollars }) => dollars <= MOST_DOLLARS);
    return { name, measured: describeSizes(sizes), target: 'about $0.10 at most', met };
  }
  return [
    await row('a review that drafts, tests and concludes'),
    await row('a review that fills every turn', busiest),
  ];
}
