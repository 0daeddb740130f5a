import type { LanguageAdvisor } from '../../src-main/advisor/contract.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { Parts } from '../../src-main/campaign/loop-context.ts';
import type { Evaluator } from '../../src-main/evaluation/contract.ts';
import type { Optimizer } from '../../src-main/optimizer/contract.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { type MethodInput, methodSchema } from '../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';

export interface Setup {
  problem: Problem;
  method: MethodInput;
  evaluator: Evaluator;
  /** In place of the bundled prior. */
  prior?: Prior;
  /** In place of Claude. */
  advisor?: LanguageAdvisor;
}

export interface Finished {
  state: CampaignState;
  seconds: number;
  /** Spent inside the optimizer's calls. */
  optimizerSeconds: number;
  /** How often a streak of failures paused it. */
  pauses: number;
}

/** One unattended campaign through the product's loop, on an optimizer that remembers no earlier one. */
export async function campaign({ problem, method, evaluator, prior, advisor }: Setup): Promise<Finished> {
  let optimizerSeconds = 0;
  const optimizer = new Proxy(createOptimizer(prior), {
    get:
      (target, name: keyof Optimizer) =>
      (...input: unknown[]): unknown => {
        const began = performance.now();
        const answer = Reflect.apply(target[name], target, input);
        optimizerSeconds += (performance.now() - began) / 1000;
        return answer;
      },
  });
  const log = CampaignLog.inMemory(problem, methodSchema.parse({ advisor: advisor && 'claude', ...method }));
  const began = performance.now();
  const parts: Parts = {
    optimizer,
    evaluator: async () => evaluator,
    claude: async () => advisor ?? Promise.reject(new Error('This benchmark has no advisor.')),
  };
  await runCampaign(log, parts);
  // Failed designs have spent their share of the budget; a user would resume, and so does this.
  let pauses = 0;
  for (; log.state.pause?.cause === 'failures'; pauses++) {
    log.append({ type: 'resumed', withoutAdvisor: false });
    await runCampaign(log, parts);
  }
  const { state } = log;
  if (state.pause) throw new Error(`A campaign on "${problem.name}" paused: ${state.pause.message}`);
  return { state, seconds: (performance.now() - began) / 1000, optimizerSeconds, pauses };
}

export function withDesigns(problem: Problem, designs: number): Problem {
  const { initial } = problem.budget;
  return { ...problem, budget: { initial, iterations: designs - initial } };
}
