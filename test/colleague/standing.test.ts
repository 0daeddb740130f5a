import { expect, test } from 'vitest';
import { withIdeas } from '../../src-main/campaign/colleague/ideas.ts';
import { choose } from '../../src-main/campaign/iteration.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { ideaRecord } from '../../src-shared/campaign/colleague.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { briefOf } from '../../src-shared/campaign/state.ts';
import { limit } from '../support/brief-change.ts';
import { bestIn, call, claimAbout, movesIn } from '../support/claude-tools.ts';
import { callsIn, conclude, turns, unattended } from './support.ts';

const offerDraft = () => [conclude({ designs: [{ draft: 'D1', reason: 'Worth a try.' }] })];

test('an unattended run leaves a change to the brief unanswered', async () => {
  const briefChange = {
    change: { limits: [limit('thickness', { min: '6%' })] },
    reason: 'Thickness is dear.',
  };
  const { log, run } = await unattended(() => [conclude({ briefChange })]);
  const before = briefOf(log.state);
  const state = await run();
  expect(state.proposals).toMatchObject([{ reason: 'Thickness is dear.', accepted: null }]);
  expect([briefOf(state), state.briefs.length]).toEqual([before, 1]);
});

test('its tests come out of the budget, and stop at its allowance', async () => {
  const { run } = await unattended(
    turns((request) =>
      movesIn(request)
        .slice(0, 3)
        .map((move) => call('test_claim', claimAbout(request, move))),
    ),
  );
  const state = await run();
  expect(callsIn(state).map(({ failed }) => failed)).toEqual([false, true, true]);
  expect(state.observations.map(({ chosenBy }) => chosenBy)).toEqual([
    'start',
    'start',
    'test',
    'optimizer',
    'optimizer',
  ]);
});

test('a promising design of its own is solved first, and goes on its record', async () => {
  const { run } = await unattended(
    turns((request) => [call('optimize', { from: bestIn(request) })], offerDraft),
  );
  const state = await run();
  expect(state.observations[2]).toMatchObject({
    design: callsIn(state)[0].draft,
    chosenBy: 'claude',
    forecast: { reason: 'Worth a try.' },
  });
  expect(ideaRecord(state).solved).toBe(1);
});

test('a hopeless design is listed last, and is not solved unasked', async () => {
  const moves = [
    { lever: 'thickness', amount: 8 },
    { lever: 'thicknessPosition', amount: -15 },
  ];
  const { log, run } = await unattended(
    turns((request) => [call('change_shape', { from: bestIn(request), moves })], offerDraft),
  );
  const state = await run();
  expect(log.attached('shortlist', state.rounds[0].review).candidates.at(-1).origin).toBe('claude');
  expect(ideaRecord(state).solved).toBe(0);
});

test('the same design leads after a success, and trails after a failure', async () => {
  const { log, run } = await unattended(
    turns((request) => [call('optimize', { from: bestIn(request) })], offerDraft),
  );
  const [round] = (await run()).rounds;
  const state = log.stateAt(round.review.seq - 1);
  const [deliberation] = state.deliberations;
  const [idea] = deliberation.conclusion.ideas;
  const own = { ...idea, design: {}, origin: 'ei', improvement: 100 };
  const leaderAfter = async ({ design }) => {
    const earlier = {
      ...deliberation,
      conclusion: { ...deliberation.conclusion, ideas: [{ ...idea, design }] },
    };
    const context = {
      log: { state: { ...state, deliberations: [earlier, deliberation] }, attached: () => null },
      optimizer: { forecast: () => [{ ...idea, improvement: 1 }] },
    };
    return (await withIdeas(context, round, { candidates: [own] })).candidates[0].origin;
  };
  const [first, second] = state.observations;
  expect(await leaderAfter(first)).toBe('claude');
  const failure = { ...second, outcome: { status: 'failed', objective: null } };
  state.observations = [first, failure];
  expect(await leaderAfter(failure)).toBe('ei');
});

test('an option that a test has solved meanwhile is passed over, and the review is renewed if none is left', async () => {
  const { log, parts } = await unattended();
  await runCampaign(log, parts, { unattended: 0 });
  const context = { ...parts, log, signal: new AbortController().signal };
  const options = () => log.attached('shortlist', openRound(log.state).review);
  const [solved, fresh] = [
    { ...options().candidates[0], design: log.state.observations[0].design },
    options().candidates[1],
  ];
  const accept = (candidates) => {
    log.append({ type: 'review-answered', review: openRound(log.state).review.seq, by: 'expert', edit: {} });
    return choose(context, openRound(log.state), { ...options(), candidates }, {});
  };
  await accept([solved]);
  expect(log.state.pending).toEqual([]);
  expect(options().candidates.map(({ design }) => design)).not.toContainEqual(solved.design);
  await accept([solved, fresh]);
  expect(log.state.pending).toMatchObject([{ design: fresh.design }]);
});
