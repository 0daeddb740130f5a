import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { type StandInOptions, startClaudeStandIn } from '../../test/support/claude-stand-in.ts';
import { jobFiles } from '../jobs/support.ts';
import { withDesigns } from '../optimizer/campaigns.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { campaignOn } from './campaigns.ts';
import { describeReviews, dollarsOf, nextTurn, type Review } from './review-cost.ts';
import { busiest, type Script } from './scripts.ts';

/** The target is "about $0.10". */
const MOST_DOLLARS = 0.11;
const DESIGNS_AFTER_STARTS = 2;

/** What a review costs, from the real prompts and results of each design job. The replies are a stand-in's. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const xfoil = new Xfoil({ cache: new Map() });
  async function row(name: string, deliberate?: Script): Promise<BenchRow> {
    const reviews: Review[] = [];
    // It reports what the service is taken to count, so that the limit on a review's cost acts as it would.
    const usage: StandInOptions['usage'] = ({ turn, inputTokens }, outputTokens) => {
      if (turn === 0) reviews.push([]);
      const review = reviews[reviews.length - 1];
      const tokens = nextTurn(review, { inputTokens, outputTokens });
      review.push(tokens);
      return {
        input_tokens: tokens.uncached,
        cache_read_input_tokens: tokens.cacheRead,
        cache_creation_input_tokens: tokens.cacheWrite,
        output_tokens: tokens.output,
      };
    };
    const claude = await startClaudeStandIn({ replies: { deliberate }, usage });
    for (const problem of jobFiles(shared).map((job) => loadProblem(job)))
      await campaignOn(
        xfoil,
        withDesigns(problem, problem.budget.initial + DESIGNS_AFTER_STARTS),
        {},
        claude.connect,
      );
    await claude.close();
    const met = reviews.every((review) => dollarsOf(review) <= MOST_DOLLARS);
    return { name, measured: describeReviews(reviews), target: 'about $0.10 at most', met };
  }
  return [
    await row('a review that drafts, tests and concludes'),
    await row('a review that fills every turn', busiest),
  ];
}
