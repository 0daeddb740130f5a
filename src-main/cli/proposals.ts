import { differenceOf, proposalTitle } from '../../src-shared/brief-change/difference.ts';
import { briefOf, type CampaignState, type ProposedChange } from '../../src-shared/campaign/state.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatCount } from '../../src-shared/format.ts';
import { changeInWords } from '../../src-shared/problem/describe-change.ts';

/** People count a campaign's proposals from 1. */
export function numberedProposal({ proposals }: CampaignState, number: number): ProposedChange {
  const proposal = proposals[number - 1];
  if (proposal) return proposal;
  throw new UserError(
    `There is no proposal ${number}: the campaign has ${formatCount(proposals.length, 'proposal')}.`,
  );
}

export function proposalJson(state: CampaignState, proposal: ProposedChange): object {
  const { words, reason, accepted } = proposal;
  const { changes, workings, obstacle } = differenceOf(proposal, briefOf(state));
  return {
    number: state.proposals.indexOf(proposal) + 1,
    words,
    reason,
    accepted,
    changes,
    workings,
    obstacle,
  };
}

/** Without its reason. */
export function proposalInWords(id: string, state: CampaignState, proposal: ProposedChange): string {
  const number = state.proposals.indexOf(proposal) + 1;
  const { changes, workings, obstacle } = differenceOf(proposal, briefOf(state));
  const offer =
    proposal.accepted === null ? [`To accept it: foilwright resume ${id} --accept ${number}`] : [];
  const lines = obstacle ? [obstacle] : [...changes.map(changeInWords), ...workings, ...offer];
  return [`${number}. ${proposalTitle(proposal)}`, ...lines].join('\n  ');
}
