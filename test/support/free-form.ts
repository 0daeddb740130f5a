import { quickEvaluator } from '../../bench/optimizer/quick-evaluator.ts';
import { Services } from '../../src-main/api/services.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { Optimizer } from '../../src-main/optimizer/contract.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';

/** A quick free-form job whose thickness is pinned. */
export const PINNED = problemSchema.parse({
  name: 'Pinned',
  shape: { family: 'cst', baseline: 'naca2412' },
  points: [{ cl: { from: 0.3, to: 0.7 }, re: 1e6, cm: { min: -0.08 } }],
  objective: 'min-drag',
  constraints: { thickness: 0.12 },
  budget: { initial: 2, iterations: 1 },
});

/** Saves a campaign at its only review, at which the search is said to be spent. A real one would take dozens of designs. */
export async function saveSpentCampaign(home: string): Promise<string> {
  const attachments = {};
  const log = CampaignLog.inMemory(PINNED, methodSchema.parse({ advisor: 'builtin' }), null, attachments);
  const spent: Optimizer = {
    ...optimizer,
    shortlist: (...input) => ({ ...optimizer.shortlist(...input), isSpent: true }),
  };
  const claude = () => Promise.reject(new Error('No model is called.'));
  const evaluator = async () => quickEvaluator(PINNED);
  await runCampaign(log, { optimizer: spent, evaluator, claude }, { unattended: 0 });
  const services = new Services({ optimizer, home });
  const campaign = services.library.add(log.entries, attachments);
  await services.close();
  return campaign;
}
