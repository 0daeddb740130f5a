import type { Fit } from '../../src-shared/campaign/forecast.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import { builtinAdvisor } from '../advisor/builtin.ts';
import type { Advisor, Consultation } from '../advisor/contract.ts';
import { transcriptKey } from './attachments.ts';
import { Halt, type Run } from './run.ts';

export function consultation({ log, optimizer, signal }: Run, fit?: Fit): Consultation {
  const known = knowledgeOf(log.state);
  return {
    known,
    signal,
    survey: async () => optimizer.survey(known, fit ?? (await optimizer.fit(known))),
    authorize: () => {
      const { usage, method } = log.state;
      if (usage.cost < method.spendingCap) return;
      throw new Halt(
        'spending-cap',
        `Claude has cost $${usage.cost.toFixed(2)}, which reaches this campaign's cap of $${method.spendingCap}. ` +
          'Raise the cap, or go on without Claude.',
      );
    },
    record: (call, transcript) =>
      log.append({ type: 'model-called', call }, { [transcriptKey(log.state.seq + 1)]: transcript }),
  };
}

export async function advisorOf(run: Run): Promise<Advisor> {
  const { method, withoutAdvisor } = run.log.state;
  return method.advisor === 'claude' && !withoutAdvisor ? run.claude() : builtinAdvisor;
}
