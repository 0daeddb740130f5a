import type { ModelCall } from '../advice.ts';
import { unfinishedDeliberation } from '../colleague.ts';
import type { Deliberation } from '../deliberation.ts';
import type { CampaignEvent } from '../events.ts';
import { currentIteration, openRound } from '../rounds.ts';
import type { CampaignState, ClaimTest, Logged } from '../state.ts';
import { discardIfOutdone } from './claims.ts';
import { expect } from './expect.ts';

type DeliberationEvent = Extract<CampaignEvent, { type: `deliberation-${string}` }>;

function update(state: CampaignState, change: (open: Deliberation) => Partial<Deliberation>): void {
  const open = unfinishedDeliberation(state);
  expect(open, 'a step of a deliberation comes outside any');
  state.deliberations = state.deliberations.with(-1, { ...open, ...change(open) });
}

function testsAtReview(state: CampaignState): ClaimTest[] {
  const review = openRound(state)?.review;
  return review ? state.tests.filter(({ seq }) => seq > review.seq) : [];
}

export function foldDeliberation(state: CampaignState, when: Logged, event: DeliberationEvent): void {
  switch (event.type) {
    case 'deliberation-begun':
      expect(!unfinishedDeliberation(state), 'two deliberations are open at once');
      state.deliberations = state.deliberations.concat({
        ...when,
        iteration: currentIteration(state),
        best: state.best,
        brief: state.briefs[state.briefs.length - 1].seq,
        lock: state.lock,
        allowance: event.allowance,
        turns: [],
        cost: 0,
        lostCost: 0,
        pause: null,
        ended: null,
        conclusion: null,
      });
      break;
    case 'deliberation-spoke':
      update(state, ({ turns, cost }) => ({
        turns: [...turns, { text: event.text, calls: [], spent: cost }],
      }));
      break;
    case 'deliberation-used-tool':
      update(state, ({ turns }) => {
        const turn = turns.at(-1);
        expect(turn, 'a tool is used before any turn');
        return { turns: turns.with(-1, { ...turn, calls: [...turn.calls, event.call] }) };
      });
      break;
    case 'deliberation-paused':
      update(state, () => ({ pause: event.pause }));
      break;
    case 'deliberation-resumed':
      update(state, () => ({ pause: null }));
      break;
    case 'deliberation-ended':
      update(state, () => ({
        pause: null,
        ended: { seq: when.seq, how: event.how },
        conclusion: event.conclusion ?? null,
      }));
      if (event.how !== 'overtaken') discardIfOutdone(state, testsAtReview(state));
      break;
  }
}

export function chargeDeliberation(state: CampaignState, call: ModelCall): void {
  if (call.purpose === 'deliberate' && unfinishedDeliberation(state))
    update(state, ({ cost, lostCost }) =>
      call.atMost ? { lostCost: lostCost + call.cost } : { cost: cost + call.cost },
    );
}
