import { isEqual } from 'es-toolkit';
import { lookUp } from '../../evaluation.ts';
import { operatingPoints } from '../../problem/operating-points.ts';
import { unfinishedDeliberation } from '../colleague.ts';
import { allTried, designCount, observationAt } from '../designs.ts';
import type { CampaignEvent, Subject } from '../events.ts';
import { currentIteration, openRound } from '../rounds.ts';
import type { CampaignState, ClaimTest, Logged } from '../state.ts';
import { reused } from './designs.ts';
import { expect } from './expect.ts';
import { discardOpenRound } from './open-round.ts';

type Event<Type> = Extract<CampaignEvent, { type: Type }>;

/** An open review stays open, unless the test takes the last design of the budget. */
export function poseClaim(
  state: CampaignState,
  when: Logged,
  { claim, design, blockedBy }: Event<'claim-posed'>,
): void {
  const subject = observationAt(state, claim.from);
  expect(subject, `a claim is about design ${claim.from + 1}, which has no result`);
  const held = allTried(state).find((each) => isEqual(each.design, design));
  const [index, iteration] = [held?.index ?? designCount(state), currentIteration(state)];
  if (!held) {
    const known = reused(state, { design });
    state.pending.push({ index, iteration, design, chosenBy: 'test', forecast: null, known });
    state.remaining = Math.max(0, state.remaining - 1);
  }
  if (state.remaining === 0) discardOpenRound(state);
  const [own, other] = [
    { index: subject.index, design: subject.design },
    { index, design },
  ];
  const test: ClaimTest = {
    ...when,
    iteration,
    claim,
    pair: blockedBy ? [other, own] : [own, other],
    blockedBy,
    problem: state.problem,
    baseline: state.baseline?.points ?? null,
    ruling: null,
  };
  state.tests = [...state.tests, test];
  state.pause = null;
}

export function ruleClaim(
  state: CampaignState,
  { test: seq, ruling, solverRuns }: Event<'claim-ruled'>,
): void {
  const test = state.tests.find((each) => each.seq === seq);
  expect(ruling.effects.length === test?.claim.effects.length, 'a ruling fits no tested claim');
  state.tests = state.tests.map((each) => (each === test ? { ...each, ruling } : each));
  state.solverRuns += solverRuns;
  // The expert may be editing the review while Claude tests, so that one stands until Claude has ended.
  if (test && unfinishedDeliberation(state)?.pause !== null) discardIfOutdone(state, [test]);
}

/** An unanswered review's hypothesis and options rest on the former best. */
export function discardIfOutdone(state: CampaignState, tests: ClaimTest[]): void {
  const isNewBest = tests.some(({ pair, claim }) =>
    pair.some(({ index }) => index === state.best && index !== claim.from),
  );
  if (isNewBest && !openRound(state)?.answer) discardOpenRound(state);
}

/** With the baseline's results as they are now, at the points of the test's own brief. */
function againstBaseline({ baseline, baselineSettings }: CampaignState, test: ClaimTest): ClaimTest {
  const { conditions, neutral } = operatingPoints(test.problem);
  const now = lookUp(baseline?.results ?? [], conditions({ ...neutral, ...baselineSettings }));
  const points = test.baseline?.map((old, point) => now[point] ?? old) ?? null;
  const isRead = test.claim.effects.some(({ measure }) => measure === 'objective');
  return isRead && !isEqual(points, test.baseline) ? { ...test, baseline: points, ruling: null } : test;
}

/** A ruling on a corrected result has to be made again. */
export function reopenTests(state: CampaignState, subject: Subject): void {
  state.tests = state.tests.map((test) => {
    if (subject === 'baseline') return againstBaseline(state, test);
    return test.pair.some(({ index }) => index === subject) ? { ...test, ruling: null } : test;
  });
}
