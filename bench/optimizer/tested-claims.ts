import { testClaim } from '../../src-main/campaign/claims.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { Parts } from '../../src-main/campaign/loop-context.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { statementOf } from '../../src-shared/claims/record.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';

/** The iterations that run unattended before each review: the first comes straight after the starts. */
const GAPS = [0, 4, 8];
const BUDGET = { initial: 5, iterations: 40 };

/** A short campaign on XFOIL, in which an expert tests every claim of a few reviews. */
export async function withClaimsTested(problem: Problem, gaps = GAPS): Promise<CampaignState> {
  const xfoil = new Xfoil({ cache: new Map() });
  const parts: Parts = {
    optimizer: createOptimizer(),
    evaluator: async () => xfoilEvaluator(xfoil),
    claude: () => Promise.reject(new Error('This benchmark has no advisor.')),
    inspector: () => xfoil,
  };
  const log = CampaignLog.inMemory({ ...problem, budget: BUDGET }, methodSchema.parse({}));
  const context = { ...parts, log, signal: new AbortController().signal };
  for (const unattended of gaps) {
    await runCampaign(log, parts, { unattended });
    if (log.state.pause)
      throw new Error(`A campaign on "${problem.name}" paused: ${log.state.pause.message}`);
    for (const claim of openRound(log.state)?.advice?.claims ?? [])
      await testClaim(context, statementOf(claim), claim.by);
  }
  return log.state;
}
