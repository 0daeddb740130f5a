import { describe, expect, test } from 'vitest';
import { answerReview } from '../../src-main/campaign/review.ts';
import { nextStep, restingStatus } from '../../src-shared/campaign/progress.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { designsOf, lookedUp, openTestEngine } from '../support/engine.ts';

const POOR_CORNER = { m: { min: 1, max: 2 }, t: { min: 17, max: 18 } };
const isInCorner = ({ m, t }) => m <= 2 && t >= 17;

describe.each(['auto', 'gp-only', 'gp-led', 'llm-led', 'cycle-2'])('under %s', (strategy) => {
  test('an edited region binds at once, and a locked one until it is unlocked', async () => {
    const engine = openTestEngine();
    const id = await engine.create(lookedUp(), { strategy });
    expect(isInCorner(designsOf(await engine.answer(id, { region: POOR_CORNER })).at(-1))).toBe(true);
    expect(engine.state(id).lock).toBeNull();

    const locked = await engine.answer(id, { region: POOR_CORNER, lock: true }, 3);
    expect(designsOf(locked).slice(6).map(isInCorner)).toEqual([true, true, true, true]);
    expect(locked.rounds.map(({ answer }) => answer?.by)).toEqual([
      ...['expert', 'expert', 'unattended', 'unattended', 'unattended'],
      undefined,
    ]);
    expect(isInCorner(designsOf(await engine.answer(id, { lock: false })).at(-1))).toBe(false);
  });
});

test('a locked region that runs out pauses the campaign, and a wider one takes it on', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp());
  const fixed = (value) => ({ min: value, max: value });
  const region = { m: fixed(1), p: fixed(4), t: fixed(18), alpha: { min: 5, max: 8, only: [6, 8] } };
  const spent = await engine.answer(id, { region, lock: true }, 5);
  expect(
    designsOf(spent)
      .slice(5)
      .map(({ alpha }) => alpha)
      .sort(),
  ).toEqual([6, 8]);
  expect(spent.pause).toMatchObject({ cause: 'exhausted' });
  await expect(engine.answer(id)).rejects.toThrow('No untried design lies in that region');
  expect(restingStatus(await engine.answer(id, { region: POOR_CORNER }, 99))).toBe('finished');
});

test('a typed design overrides the region, and one that the space does not hold is refused', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp(), { init: 'random' });
  const design = { m: 5, p: 4, t: 10, alpha: 5.5 };
  for (const [typed, cause] of [
    [{ ...design, m: 7 }, 'outside 1 to 6'],
    [{ ...design, alpha: 5.2 }, 'steps of 0.5'],
    [{ m: 5, p: 4, t: 10 }, 'needs a value'],
    [{ ...design, q: 1 }, 'no variable "q"'],
    [engine.state(id).observations[2].design, 'already tried, as #3'],
  ]) {
    await expect(engine.answer(id, { design: typed })).rejects.toThrow(cause);
  }
  const state = await engine.answer(id, { design, region: POOR_CORNER });
  expect(state.observations[5]).toMatchObject({ design, chosenBy: 'expert' });
});

test('the preview of an edit is what accepting it chooses', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp(), { strategy: 'cycle-3' });
  const { seq } = engine.state(id);
  const edit = { region: POOR_CORNER };
  const { candidates } = await engine.call('POST', `/campaigns/${id}/preview`, { review: seq, edit });
  expect(engine.state(id).seq).toBe(seq);
  expect(designsOf(await engine.answer(id, edit)).at(-1)).toEqual(candidates[0].design);
});

test('a pick from an edited region is logged with the shortlist that it came from', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp());
  const edit = { region: POOR_CORNER };
  const review = engine.state(id).seq;
  const { candidates } = await engine.call('POST', `/campaigns/${id}/preview`, { review, edit });
  const { design, surrogate } = candidates[2];
  const { rounds, observations } = await engine.answer(id, { ...edit, design });
  expect((await engine.shortlist(id, rounds[0].reranked)).candidates.map((each) => each.design)).toEqual(
    candidates.map((each) => each.design),
  );
  expect(observations[5]).toMatchObject({ design, chosenBy: 'expert', forecast: { surrogate } });
});

test('of two windows that answer one review, one is heard and the other is told', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp());
  const review = openRound(engine.state(id)).review.seq;
  const replies = await Promise.all(
    [POOR_CORNER, { m: { min: 3, max: 3 } }].map((region) =>
      engine.request('POST', `/campaigns/${id}/answer`, { review, edit: { region } }),
    ),
  );
  await engine.services.driver.ended(id);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect(engine.state(id).observations).toHaveLength(6);
});

test('a finished campaign goes on when its budget is extended', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp({ initial: 3, iterations: 0 }));
  expect(nextStep(engine.state(id))).toBe('finished');
  expect(nextStep(await engine.act(id, 'extend', { designs: 2 }))).toBe('review');
  expect((await engine.answer(id, {}, 9)).observations).toHaveLength(5);
  await expect(engine.act(id, 'extend', { designs: 1e6 })).rejects.toThrow('at most 20000 designs');
});

test('a dropped stream takes up after the last event seen, with no gap and no repeat', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp());
  const firstUpdate = async (after) => {
    const response = await engine.request('GET', `/campaigns/${id}/stream?after=${after}`);
    for await (const text of response.body.pipeThrough(new TextDecoderStream()))
      return JSON.parse(text.slice('data: '.length));
  };
  const before = await firstUpdate(0);
  await engine.answer(id, {}, 2);
  const after = await firstUpdate(before.entries.length);
  expect([...before.entries, ...after.entries]).toEqual(
    JSON.parse(JSON.stringify(engine.services.library.read(id).entries)),
  );
});

test('a bad or oversized request is refused with its cause', async () => {
  const engine = openTestEngine();
  await expect(engine.create({ ...lookedUp(), objective: 'fly' })).rejects.toThrow(
    /400 .*objective.*min-drag/,
  );
  await expect(engine.create(lookedUp(), { strategy: 'best' })).rejects.toThrow(/400 .*cycle-K/);
  await expect(engine.create(lookedUp(), { advisor: 'claude' })).rejects.toThrow('needs an API key');
  await expect(engine.create({ ...lookedUp(), points: [{ alpha: 1, re: 1e5 }] })).rejects.toThrow(
    'looked up',
  );
  await expect(engine.call('GET', '/campaigns/none')).rejects.toThrow('404 There is no campaign');
  await expect(engine.call('GET', '/campaigns/none/problem')).rejects.toThrow('404 There is no campaign');
  await expect(engine.call('POST', '/campaigns', ' '.repeat(33 * 2 ** 20))).rejects.toThrow('413');
});

test('a stop that comes while an answer is being checked keeps the answer and starts no run', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp());
  const { driver, optimizer } = engine.services;
  const answering = driver.start(id, 9, (log) =>
    answerReview(log, optimizer, log.state.seq, { region: POOR_CORNER }),
  );
  await Promise.all([driver.stop(id), answering]);
  await driver.ended(id);
  expect([nextStep(engine.state(id)), engine.state(id).observations.length]).toEqual(['choose', 5]);
  expect(isInCorner(designsOf(await engine.act(id, 'resume')).at(-1))).toBe(true);
});

test('a campaign that is finished early keeps its best, goes on when extended, and a fork has its budget', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp());
  const before = await engine.answer(id);
  const review = openRound(before).review.seq;
  await expect(engine.act(id, 'finish', { review: review - 1 })).rejects.toThrow('no longer open');

  const finished = await engine.act(id, 'finish', { review });
  expect(finished).toMatchObject({ best: before.best, observations: before.observations, remaining: 0 });
  expect(restingStatus(finished)).toBe('finished');

  const { campaign } = await engine.call('POST', `/campaigns/${id}/fork`, { seq: review });
  expect(engine.state(campaign).remaining).toBe(9);

  await engine.act(id, 'extend', { designs: 2 });
  const extended = await engine.answer(id, {}, 99);
  expect(extended.observations).toHaveLength(8);
  expect(extended.finishedEarly).toBe(false);
});
