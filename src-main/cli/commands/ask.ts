import { textSchema } from '../../../src-shared/campaign/method.ts';
import { formatCost } from '../../../src-shared/format.ts';
import { parseInput } from '../../../src-shared/formats/issues.ts';
import { putToClaude, refuseProposal } from '../../api/proposals.ts';
import { interruption } from '../interruption.ts';
import { type OutputOptions, print, remark } from '../output.ts';
import { numberedProposal, proposalInWords, proposalJson } from '../proposals.ts';
import { withServices } from '../with-services.ts';

export function ask(reference: string, words: string, options: OutputOptions): Promise<void> {
  const text = parseInput(textSchema.trim().min(1, 'The question is empty'), words);
  return withServices(async (services) => {
    const { library, driver } = services;
    const id = library.find(reference);
    const spent = library.read(id).state.usage.cost;
    interruption().addEventListener('abort', () => void driver.stopAll());
    const { answer, proposal: seq } = await putToClaude(services, id, text);
    const { state } = library.read(id);
    const proposal = state.proposals.find((each) => each.seq === seq);
    const cost = state.usage.cost - spent;
    print(options, { answer, proposal: proposal ? proposalJson(state, proposal) : null, cost }, () =>
      proposal ? `${answer}\n\n${proposalInWords(id, state, proposal)}` : answer,
    );
    remark(`Cost: ${formatCost(cost)}.`);
  });
}

export function proposals(reference: string, options: OutputOptions & { refuse?: number }): Promise<void> {
  return withServices(async ({ library }) => {
    const id = library.find(reference);
    const { refuse } = options;
    if (refuse !== undefined)
      await library.change(id, (log) => refuseProposal(log, numberedProposal(log.state, refuse).seq));
    const { state } = library.read(id);
    print(
      options,
      { proposals: state.proposals.map((each) => proposalJson(state, each)) },
      () =>
        state.proposals
          .map((each) => `${proposalInWords(id, state, each)}\n  Why: ${each.reason}`)
          .join('\n\n') || 'No change to the brief has been proposed.',
    );
  });
}
