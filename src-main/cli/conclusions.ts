import {
  type Concluded,
  concludedIn,
  conclusionParts,
  conclusionTitle,
} from '../../src-shared/campaign/conclusion-words.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { proposalInWords } from './proposals.ts';

export function conclusionInWords(state: CampaignState, concluded: Concluded): string[] {
  const parts = conclusionParts(state, concluded).map(
    ([name, lines]) => `  ${name}: ${lines.join('\n    ')}`,
  );
  return [conclusionTitle(concluded), ...parts];
}

/** What an unattended run leaves for the expert: Claude's last conclusion, and the changes that it proposed unasked. */
export function leftForExpert(id: string, state: CampaignState): string[] {
  const last = concludedIn(state).at(-1);
  const open = state.proposals.filter(({ words, accepted }) => words === null && accepted === null);
  return [
    ...(last ? conclusionInWords(state, last) : []),
    ...open.flatMap((proposal) => [proposalInWords(id, state, proposal), `  Its reason: ${proposal.reason}`]),
  ];
}
