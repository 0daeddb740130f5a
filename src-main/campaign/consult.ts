import type { Fit } from '../../src-shared/campaign/forecast.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import { builtinAdvisor } from '../advisor/builtin.ts';
import type { Advisor, Consultation } from '../advisor/contract.ts';
import { modelFor } from '../advisor/models.ts';
import { ledgerOf } from './ledger.ts';
import type { LoopContext } from './loop-context.ts';

export function consultation({ log, optimizer, signal, budget }: LoopContext, fit?: Fit): Consultation {
  const known = knowledgeOf(log.state);
  return {
    known,
    signal,
    survey: async () => optimizer.survey(known, fit ?? (await optimizer.fit(known))),
    model: (purpose) => modelFor(log.state.method, purpose),
    ledger: ledgerOf(log, budget),
  };
}

export async function advisorOf(context: LoopContext): Promise<Advisor> {
  const { method, withoutAdvisor } = context.log.state;
  return method.advisor === 'claude' && !withoutAdvisor ? context.claude() : builtinAdvisor;
}
