import { claudeAdvisor } from '../../src-main/advisor/claude.ts';
import type { Connect } from '../../src-main/advisor/contract.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { LoopContext } from '../../src-main/campaign/loop-context.ts';
import type { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { type MethodInput, methodSchema } from '../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';

/** One unattended campaign on XFOIL. Without `connect`, it has the built-in advisor. Checks and layers only fill the prompts. */
export async function campaignOn(
  xfoil: Xfoil,
  problem: Problem,
  method: MethodInput,
  connect?: Connect,
  inspects = connect !== undefined,
): Promise<LoopContext> {
  const advisor = connect ? 'claude' : 'builtin';
  const context: LoopContext = {
    log: CampaignLog.inMemory(problem, methodSchema.parse({ ...method, advisor })),
    signal: new AbortController().signal,
    optimizer: createOptimizer(),
    evaluator: async () => xfoilEvaluator(xfoil),
    claude: async () => claudeAdvisor(connect as Connect),
    inspector: inspects ? () => xfoil : undefined,
  };
  await runCampaign(context.log, context);
  const { pause } = context.log.state;
  if (pause) throw new Error(`A campaign on "${problem.name}" paused: ${pause.message}`);
  return context;
}

/** By what share one campaign's best is better than another's. NaN unless both have one. */
export function gainOver(other: CampaignState, state: CampaignState): number {
  const [before, after] = [other, state].map((each) => bestOf(each)?.outcome.objective ?? Number.NaN);
  return (direction(state.problem) * (after - before)) / Math.abs(before);
}
