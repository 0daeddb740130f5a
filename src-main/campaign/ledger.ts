import { formatCost } from '../../src-shared/format.ts';
import type { Budget, Ledger } from '../advisor/contract.ts';
import { budgetWithin } from './budget.ts';
import type { CampaignLog } from './log.ts';
import { Halt } from './loop-context.ts';

/** The loop and the expert's questions draw on one cap at the same time. */
const budgets = new WeakMap<CampaignLog, Budget>();

function ownBudget(log: CampaignLog): Budget {
  const budget =
    budgets.get(log) ??
    budgetWithin(
      () => log.state.method.spendingCap - log.state.usage.cost,
      (needed) => {
        const { usage, method } = log.state;
        const enough = Math.ceil(100 * (usage.cost + needed)) / 100;
        return new Halt(
          'spending-cap',
          `Claude has cost ${formatCost(usage.cost)}, and its next call could pass this campaign's cap of ${formatCost(method.spendingCap)}. ` +
            `Raise the cap to ${formatCost(enough)} or more, or go on without Claude.`,
        );
      },
    );
  budgets.set(log, budget);
  return budget;
}

/** A campaign's calls are accounted for in its log, and nowhere else. */
export function ledgerOf(log: CampaignLog, budget = ownBudget(log)): Ledger {
  return {
    budget,
    kept(key) {
      for (let place = log.entries.length - 1; place >= 0; place--) {
        const { event } = log.entries[place];
        if (event.type === 'model-called' && event.kept?.key === key)
          return { model: event.call.model, text: event.kept.text };
      }
      return null;
    },
    record(event, transcript) {
      log.appendWith(event, { transcript });
      return log.state.seq;
    },
  };
}

/** For a log that nobody is driving: the calls that it leaves under way were cut short by a kill. */
export function countLostCalls(log: CampaignLog): void {
  for (const { seq, call } of log.state.callsUnderWay) {
    const fault = 'Foilwright ended before the reply came.';
    log.append({ type: 'model-called', call: { ...call, atMost: true, seconds: 0, fault }, sent: seq });
  }
}
