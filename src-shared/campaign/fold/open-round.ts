import { openRound } from '../rounds.ts';
import type { CampaignState, Round } from '../state.ts';
import { expect } from './expect.ts';

export function updateRound(state: CampaignState, change: Partial<Round>): Round {
  const round = openRound(state);
  expect(round, 'a step of an iteration comes before its advice');
  const updated = { ...round, ...change };
  state.rounds[state.rounds.length - 1] = updated;
  return updated;
}

/** Its advice and shortlist rest on results that have since changed. */
export function discardOpenRound(state: CampaignState): void {
  if (openRound(state)) state.rounds.pop();
  // Only an answer to that round's review would have lifted this pause.
  if (state.pause?.cause === 'exhausted') state.pause = null;
}
