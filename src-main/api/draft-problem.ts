import { z } from 'zod';
import { UserError } from '../../src-shared/errors.ts';
import { formatCost } from '../../src-shared/format.ts';
import { MAX_DESCRIPTION_LENGTH, namedSectionSchema } from '../../src-shared/problem/schema.ts';
import type { Caller } from '../advisor/contract.ts';
import { DEFAULT_MODEL } from '../advisor/models.ts';
import {
  type Description,
  type DraftedProblem,
  draftingPrompt,
  draftProblem,
} from '../advisor/tasks/draft.ts';
import { budgetWithin } from '../campaign/budget.ts';
import { listExamples } from '../files/load-problem.ts';
import type { Services } from './services.ts';

export const descriptionSchema = z.strictObject({
  text: z.string().trim().min(1).max(MAX_DESCRIPTION_LENGTH),
  baseline: namedSectionSchema.optional(),
}) satisfies z.ZodType<Description>;

export interface PaidDraft extends DraftedProblem {
  /** In US dollars. A call that broke off counts at its greatest. */
  cost: number;
}

/** There is no campaign yet to log its calls, so each draft has the cap in Settings to itself. */
export async function draftFromDescription(
  services: Services,
  description: Description,
  signal: AbortSignal,
): Promise<PaidDraft> {
  const { model, spendingCap } = services.settings.read();
  let cost = 0;
  const caller: Caller = {
    signal: AbortSignal.any([services.closing, signal]),
    model: () => model || DEFAULT_MODEL,
    ledger: {
      budget: budgetWithin(
        () => spendingCap - cost,
        () =>
          new UserError(
            `The draft could pass the spending cap of ${formatCost(spendingCap)}. Raise it in Settings.`,
          ),
      ),
      kept: () => null,
      record(event) {
        if (event.type === 'model-called') cost += event.call.cost;
        return 0;
      },
    },
  };
  const { askClaude } = await import('../advisor/ask.ts');
  const ask = askClaude(() => services.claudeConnection(), caller, draftingPrompt(listExamples()), 0);
  try {
    return { ...(await draftProblem(ask, description)), cost };
  } catch (error) {
    const fault = caller.signal.aborted ? new UserError('Stopped.', 'conflict') : error;
    if (!(fault instanceof UserError) || cost === 0) throw fault;
    throw new UserError(`${fault.message} Counted for the attempt: ${formatCost(cost)}.`, fault.kind);
  }
}
