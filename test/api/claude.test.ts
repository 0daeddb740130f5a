import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { countBy } from 'es-toolkit';
import { expect, test } from 'vitest';
import { nextStep, restingStatus } from '../../src-shared/campaign/progress.ts';
import { regionTest } from '../../src-shared/problem/region.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { regionAround } from '../support/claude-replies.ts';
import { designsOf, engineWithClaude, lookedUp } from '../support/engine.ts';

const short = lookedUp({ initial: 5, iterations: 3 });
const sentText = (request) => JSON.stringify(request.body);

test.each([
  ['gp-led', [0, 0, 0]],
  ['llm-led', [8, 8, 8]],
  ['cycle-1', [16, 16, 16]],
  ['cycle-3', [8, 8, 16]],
])(
  '%s draws %j of its shortlist from the region, in four calls an iteration',
  async (strategy, fromRegion) => {
    const engine = await engineWithClaude();
    const id = await engine.create(short, { strategy });
    const { rounds, usage, calls } = await engine.answer(id, {}, 9);
    for (const [place, { review, advice }] of rounds.entries()) {
      const { candidates } = await engine.shortlist(id, review);
      const { ei = [], region = [] } = Object.groupBy(candidates, ({ origin }) => origin);
      expect(ei).toHaveLength(16 - fromRegion[place]);
      // A draw that is already listed for its expected improvement counts once.
      expect(region.length).toBeLessThanOrEqual(fromRegion[place]);
      expect(region.length).toBeGreaterThanOrEqual(fromRegion[place] / 2);
      expect(region.map(({ design }) => design).every(regionTest(designSpace(short), advice.region))).toBe(
        true,
      );
    }
    expect(countBy(calls, ({ purpose }) => purpose)).toEqual({ update: 3, predict: 9 });
    expect(usage.inputTokens).toBe(
      engine.claude.requests.reduce((sum, { inputTokens }) => sum + inputTokens, 0),
    );
  },
);

test.each([
  ['auto', 6],
  ['gp-only', 0],
])('%s makes %d calls in three iterations', async (strategy, calls) => {
  const engine = await engineWithClaude();
  await engine.answer(await engine.create(short, { strategy }), {}, 9);
  expect(engine.claude.requests).toHaveLength(calls);
});

test('with the hypothesis update off, the first hypothesis stands', async () => {
  const engine = await engineWithClaude();
  const { calls, rounds } = await engine.answer(
    await engine.create(short, { strategy: 'cycle-3', updateHypothesis: false }),
    {},
    9,
  );
  expect(calls.filter(({ purpose }) => purpose === 'update')).toHaveLength(1);
  expect(rounds[2].advice).toEqual(rounds[0].advice);
});

test("edited text reaches that iteration's predictions and the next update, and the proposal is kept", async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(short, { strategy: 'cycle-3' });
  const before = engine.claude.requests.length;
  const hypothesis = 'Aft camber separates here; stay forward of mid-chord.';
  const { rounds } = await engine.answer(id, { hypothesis });
  const sent = engine.claude.requests.slice(before, before + 4);
  expect(sent.map(({ purpose }) => purpose)).toEqual(['predict', 'predict', 'predict', 'update']);
  for (const request of sent) expect(sentText(request)).toContain(hypothesis);
  expect(rounds[0].answer.edit).toEqual({ hypothesis });
  expect(rounds[0].advice.hypothesis).not.toContain(hypothesis);
});

test.each([
  [401, /key/i],
  [429, /rate|limit/i],
  ['spend-limit', /spend limit/],
  [404, /not found/],
  [529, /overloaded/i],
  ['web-page', /base URL/],
  ['timeout', /within 1 s|timeout|time/i],
  ['refusal', /refus|declin/i],
  ['cut-off', /cut/i],
  ['nonsense', /JSON|form|usable/i],
])('%s pauses with a clear message, and the campaign resumes', async (fault, message) => {
  const engine = await engineWithClaude({}, { timeoutSeconds: fault === 'timeout' ? 1 : 60 });
  engine.claude.fail(fault);
  const id = await engine.create(short, { strategy: 'cycle-3' });
  expect(engine.state(id).pause).toEqual({ cause: 'advisor', message: expect.stringMatching(message) });
  expect(engine.state(id).observations).toHaveLength(5);

  engine.claude.recover();
  await engine.call('PUT', '/settings', { timeoutSeconds: 60 });
  const state = await engine.act(id, 'resume', { unattended: 9 });
  expect(restingStatus(state)).toBe('finished');
  expect(state.rounds.map(({ advice }) => advice.advisor)).toEqual(['claude', 'claude', 'claude']);
});

test('going on without Claude holds for one iteration, and is recorded', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail(529);
  const id = await engine.create(short, { strategy: 'cycle-3' });
  expect(nextStep(await engine.act(id, 'resume', { withoutAdvisor: true }))).toBe('review');
  engine.claude.recover();
  const { rounds } = await engine.answer(id);
  expect(rounds.map(({ advice, withoutAdvisor }) => [advice.advisor, withoutAdvisor])).toEqual([
    ['builtin', true],
    ['claude', false],
  ]);
});

test('the spending cap pauses the campaign until it is raised', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(short, { strategy: 'cycle-3', spendingCap: 0.0001 });
  expect(engine.state(id).pause).toMatchObject({ cause: 'spending-cap' });
  await expect(engine.act(id, 'questions', { text: 'Why?' })).rejects.toThrow('cap');
  expect(engine.claude.requests).toEqual([]);
  await engine.act(id, 'method', { spendingCap: 5 });
  expect(nextStep(await engine.act(id, 'resume'))).toBe('review');
});

test('Stop ends a call that hangs', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail('timeout');
  const { campaign } = await engine.call('POST', '/campaigns', { problem: short });
  await expect.poll(() => engine.claude.requests.length).toBe(1);
  expect((await engine.act(campaign, 'stop')).pause).toMatchObject({ cause: 'stopped' });
});

test("a model's starts wait for the expert, who may change them", async () => {
  const engine = await engineWithClaude();
  await expect(engine.create(short, { init: 'diamond', roles: { judge: 'Judge.' } })).rejects.toThrow(
    'no node "judge"',
  );
  const id = await engine.create(short, {
    init: 'diamond',
    strategy: 'gp-only',
    startModel: 'claude-opus-5-6',
  });
  const { proposedStarts, observations, calls } = engine.state(id);
  expect(observations).toEqual([]);
  expect(calls.map(({ model }) => model)).toEqual(Array(4).fill('claude-opus-5-6'));

  const designs = [...proposedStarts.designs.slice(0, 2), { m: 3, p: 3, t: 9, alpha: 7.5 }];
  const state = await engine.act(id, 'starts', { review: proposedStarts.seq, designs });
  expect(designsOf(state)).toEqual(designs);
  expect(state.observations.map(({ chosenBy }) => chosenBy)).toEqual(['start', 'start', 'expert']);
});

test('starts can be sampled instead, when the model gives none', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail('refusal');
  const id = await engine.create(short, { init: 'single', strategy: 'gp-only' });
  expect(engine.state(id).pause).toMatchObject({ cause: 'advisor' });
  expect((await engine.act(id, 'resume', { withoutAdvisor: true })).observations).toHaveLength(5);
});

test("the expert's text becomes a region, which then binds the pick", async () => {
  const engine = await engineWithClaude();
  engine.claude.replies.region = ({ parameters }) => ({
    region: { ...regionAround(parameters, undefined), t: [12, 13] },
  });
  const id = await engine.create(short);
  const text = 'The spar needs 12 or 13 % of thickness.';
  const { region } = await engine.call('POST', `/campaigns/${id}/region-from-text`, { text });
  expect(region).toEqual({ t: { min: 12, max: 13 } });
  expect(engine.claude.requests.at(-1).prompt).toContain(text);
  expect(engine.state(id).calls.at(-1)).toMatchObject({ purpose: 'region', fault: null });
  expect([12, 13]).toContain(designsOf(await engine.answer(id, { region })).at(-1).t);
});

test('a question is logged with its transcript, and the key is nowhere', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(short);
  engine.claude.fail(401, { times: 1 });
  await expect(engine.act(id, 'questions', { text: 'Why so thin?' })).rejects.toThrow(/key/i);
  const { questions, calls } = await engine.act(id, 'questions', { text: 'Why so thin?' });
  expect(questions).toMatchObject([{ question: 'Why so thin?', answer: expect.stringMatching(/\w/) }]);
  const { transcript } = await engine.call('GET', `/campaigns/${id}/transcripts/${calls.at(-1).seq}`);
  expect(transcript.prompt).toContain('Why so thin?');

  const { home } = engine.services;
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = [
    ...files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1')),
    ...(await Promise.all(
      ['/settings', `/campaigns/${id}/export`].map(async (path) =>
        (await engine.request('GET', path)).text(),
      ),
    )),
  ].join();
  expect(everything).toContain('Why so thin?');
  expect(everything).not.toContain(engine.claude.connection.apiKey);
});

test('a question comes with the open review and the last exchanges', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(short);
  await engine.act(id, 'questions', { text: 'Why so thin?' });
  const { rounds, questions } = await engine.act(id, 'questions', { text: 'And then?' });
  const { prompt } = engine.claude.requests.at(-1);
  for (const part of [rounds[0].advice.hypothesis, '<region>', 'Why so thin?', questions[0].answer])
    expect(prompt).toContain(part);
});

test('a campaign that began without Claude asks the model in Settings', async () => {
  const engine = await engineWithClaude({}, { model: 'claude-haiku-5-5' });
  const id = await engine.create(short, { advisor: 'builtin' });
  const { calls } = await engine.act(id, 'questions', { text: 'Why so thin?' });
  expect(calls.map(({ model }) => model)).toEqual(['claude-haiku-5-5']);
});
