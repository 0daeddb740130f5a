import type { Proposal } from '../../brief-change/schema.ts';
import { briefOf, type CampaignState, type Logged } from '../state.ts';
import { expect } from './expect.ts';

export function propose(state: CampaignState, when: Logged, { change, reason, words }: Proposal): void {
  state.proposals = [
    ...state.proposals,
    { ...when, change, reason, words, brief: briefOf(state), accepted: null },
  ];
}

export function answerProposal(
  state: CampaignState,
  seq: number,
  { proposal, accepted }: { proposal: number; accepted: boolean },
): void {
  const place = state.proposals.findIndex((each) => each.seq === proposal && each.accepted === null);
  expect(place >= 0, 'an answer names no open proposal');
  const brief = briefOf({ briefs: state.briefs.filter((each) => each.seq !== seq - 1) });
  state.proposals = state.proposals.with(place, {
    ...state.proposals[place],
    accepted,
    ...(accepted && { brief }),
  });
}
