import { once } from 'es-toolkit';
import { Services } from '../../src-main/api/services.ts';
import { extendBudget } from '../../src-main/campaign/amend.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { Parts } from '../../src-main/campaign/loop-context.ts';
import type { Optimizer } from '../../src-main/optimizer/contract.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { quickEvaluator } from '../optimizer/quick-evaluator.ts';

/** Fits and ranks once, then fills that shortlist with the next designs of a random list. */
function cheapOptimizer(count: number): Optimizer {
  const [fit, shortlist] = [once(optimizer.fit), once(optimizer.shortlist)];
  const supply = once((known: Knowledge) => optimizer.starts(known, count + known.method.shortlistSize));
  return {
    ...optimizer,
    fit,
    shortlist(known, ...rest) {
      const first = shortlist(known, ...rest);
      const designs = supply(known).slice(known.iteration - 1);
      return {
        ...first,
        candidates: first.candidates.map((each, place) => ({ ...each, design: designs[place] })),
      };
    },
  };
}

/** Saves a campaign of `count` designs, one an iteration, made by the real loop and left at a real review. */
export async function saveLongCampaign(home: string, base: Problem, count: number): Promise<string> {
  const problem = { ...base, budget: { initial: 5, iterations: count - 5 } };
  const attachments = {};
  const method = methodSchema.parse({ init: 'random', updateHypothesis: false });
  const log = CampaignLog.inMemory(problem, method, null, attachments);
  const parts: Parts = {
    optimizer,
    evaluator: async () => quickEvaluator(problem),
    claude: () => Promise.reject(new Error('This benchmark calls no model.')),
  };
  await runCampaign(log, { ...parts, optimizer: cheapOptimizer(count) });
  extendBudget(log, 1);
  await runCampaign(log, parts, { unattended: 0 });
  if (log.state.pause) throw new Error(log.state.pause.message);
  const services = new Services({ optimizer, home });
  const campaign = services.library.add(log.entries, attachments);
  await services.close();
  return campaign;
}
