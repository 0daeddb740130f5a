import { z } from 'zod';
import { briefOf } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import { type Change, describeChange } from '../../src-shared/problem/describe-change.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { MAX_DESIGNS, problemSchema } from '../../src-shared/problem/schema.ts';
import { extendBudget, requireRoomFor } from '../campaign/amend.ts';
import { changeBrief, checkBrief } from '../campaign/brief.ts';
import type { CampaignLog } from '../campaign/log.ts';
import type { Services } from './services.ts';

const count = z.int().min(0).max(MAX_DESIGNS);

export const briefChangeSchema = z.strictObject({
  problem: problemSchema,
  /** The `seq` of the brief that this one was made from, so that a change from elsewhere is not undone. */
  from: z.int().optional(),
  /** More designs for the budget. */
  designs: count.optional(),
  /** The most earlier designs to solve for what they lack. Unless given, only a cheap solver does any. */
  leaders: count.optional(),
});
export type BriefChange = z.infer<typeof briefChangeSchema>;

/** Logs the change, and returns it in words. The loop then judges the designs again. */
export async function logBrief(
  { solver }: Services,
  log: CampaignLog,
  { problem, from, designs = 0, leaders }: BriefChange,
): Promise<Change[]> {
  checkBrief(log.state, problem);
  if (evaluatorOf(problem).lookedUp) await solver.evaluatorFor(problem);
  if (from !== undefined && from !== log.state.briefs.at(-1)?.seq)
    throw new UserError('The brief has changed meanwhile, perhaps in another window.', 'conflict');
  requireRoomFor(log, designs);
  const before = briefOf(log.state);
  const isChanged = changeBrief(log, problem, leaders);
  if (designs > 0) extendBudget(log, designs);
  return isChanged ? describeChange(before, problem) : [];
}

/** Changes the brief of a campaign that is not running, and drives it to its next review. */
export async function reviseBrief(
  services: Services,
  id: string,
  change: BriefChange,
): Promise<{ changes: Change[] }> {
  const changes = await services.driver.whenIdle(id, (log) => logBrief(services, log, change));
  return { changes: (await changes) ?? [] };
}
