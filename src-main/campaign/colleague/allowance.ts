import { sumBy } from 'es-toolkit';
import { bestOf } from '../../../src-shared/campaign/best.ts';
import { gapFor, isCurrent, unfinishedDeliberation } from '../../../src-shared/campaign/colleague.ts';
import type { Allowance, Deliberation } from '../../../src-shared/campaign/deliberation.ts';
import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { nextStep, plannedDesigns } from '../../../src-shared/campaign/progress.ts';
import type { CampaignState, ClaimTest } from '../../../src-shared/campaign/state.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { costOf, DEFAULT_MODEL, modelFor, NO_TOKENS } from '../../advisor/models.ts';

const TURNS = 6;
/** On the default model. Another model may use as many tokens. */
const DOLLARS = 0.1;
/** Past this share of its dollars, Claude is told to conclude. */
const WINDING_UP = 0.55;
const TESTS = { atOnce: 2, shareOfBudget: 0.1 };
/** A best that is better by this share is news to an expert. */
const NEWSWORTHY_GAIN = 0.02;

export function testsSince({ tests }: CampaignState, seq: number): ClaimTest[] {
  return tests.filter((test) => test.seq > seq && test.claim.by === 'claude');
}

export function dollarsFor(model: string): number {
  const priceOf = (each: string): number => costOf(each, { ...NO_TOKENS, output: 1 });
  return (DOLLARS * priceOf(model)) / priceOf(DEFAULT_MODEL);
}

/** Only a cheap solver is spent without the expert's word, and never on the budget's last design. */
export function allowanceFor(state: CampaignState): Allowance {
  const inAll = Math.round(TESTS.shareOfBudget * plannedDesigns(state));
  const tests = Math.min(TESTS.atOnce, inAll - testsSince(state, 0).length, state.remaining - 1);
  return {
    turns: TURNS,
    dollars: dollarsFor(modelFor(state.method, 'deliberate')),
    tests: evaluatorOf(state.problem).cheap ? Math.max(0, tests) : 0,
  };
}

/** It holds only until the expert's next step, so a test that has waited asks again. */
export function requireRoomToTest(state: CampaignState): void {
  const open = unfinishedDeliberation(state);
  if (!open || !isCurrent(state, open)) throw new UserError('The brief or the lock has changed meanwhile.');
  if (testsSince(state, open.seq).length >= open.allowance.tests)
    throw new UserError(
      `You may test ${formatCount(open.allowance.tests, 'claim')} now, and no more. State it in your conclusion.`,
    );
  if (state.remaining < 2)
    throw new UserError("The budget's last design is not for a test. State the claim in your conclusion.");
}

export function hasNothingToChoose(state: CampaignState): boolean {
  return state.remaining === 0 || nextStep(state) === 'finished';
}

/** Whether a reply that could not be used may be bought again. */
export function canAskAgain({ allowance, cost }: Deliberation): boolean {
  return cost < WINDING_UP * allowance.dollars;
}

/** Whether this turn, counted from 0, may do nothing but conclude. One more is kept for mending a conclusion. */
export function mustConclude({ allowance, turns }: Deliberation, turn: number): boolean {
  return turn >= allowance.turns - 2 || (turns[turn - 1]?.spent ?? 0) >= WINDING_UP * allowance.dollars;
}

export function isLastTurn(deliberation: Deliberation, turn: number): boolean {
  const isSpent = deliberation.turns[turn].spent >= deliberation.allowance.dollars;
  return mustConclude(deliberation, turn - 1) || (mustConclude(deliberation, turn) && isSpent);
}

function gainSince(state: CampaignState, { best }: Deliberation): number {
  const now = bestOf(state)?.outcome.objective ?? null;
  const then = best === null ? null : (observationAt(state, best)?.outcome.objective ?? null);
  if (now === null) return 0;
  return then === null ? Number.POSITIVE_INFINITY : Math.abs(now / then - 1);
}

/** Whether enough has happened since the last deliberation to pay for another. */
export function hasNews(state: CampaignState, attended: boolean): boolean {
  const last = state.deliberations.at(-1);
  if (!last || !isCurrent(state, last)) return true;
  const since = state.rounds.slice(last.iteration - 1).filter(({ chosen }) => chosen);
  if (since.length === 0 || !state.method.updateHypothesis) return false;
  const gaps = sumBy(since, ({ chosen }) => chosen?.length ?? 0) / gapFor(plannedDesigns(state));
  return (
    since.some(({ answer }) => answer?.edit.hypothesis !== undefined) ||
    gaps >= (state.best === last.best ? 2 : 1) ||
    (attended && gainSince(state, last) >= NEWSWORTHY_GAIN)
  );
}
