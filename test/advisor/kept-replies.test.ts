import { expect, test } from 'vitest';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { spendthrift } from '../support/claude.ts';
import { defaultReply } from '../support/claude-replies.ts';
import { engineWithClaude, lookedUp } from '../support/engine.ts';

const short = lookedUp({ initial: 5, iterations: 2 });
const perDesign = { strategy: 'cycle-3', predictions: 'per-design' };

test('a debate whose merger fails buys only the merger again, also from another model', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail('nonsense', { purpose: 'starts', after: 6 });
  const id = await engine.create(short, { init: 'debate', strategy: 'gp-only' });
  expect(engine.state(id).pause).toMatchObject({ cause: 'advisor' });
  engine.claude.recover();
  await engine.act(id, 'method', { model: 'claude-opus-5-6' });
  expect((await engine.act(id, 'resume')).proposedStarts.nodes).toHaveLength(7);
  expect(engine.claude.requests).toHaveLength(10);
  expect(engine.claude.requests[9].body.model).toBe('claude-opus-5-6');
});

test('one failure among 48 predictions costs one more request, and the ranking is the same', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail(400, { purpose: 'predict', after: 20, times: 1 });
  engine.claude.fail('nonsense', { purpose: 'predict', after: 3, times: 1 });
  const id = await engine.create(short, perDesign);
  expect(nextStep(engine.state(id))).toBe('rank');
  await engine.act(id, 'resume');
  expect(engine.claude.requests).toHaveLength(1 + 48 + 2);
  const shortlistOf = (campaign) => engine.shortlist(campaign, engine.state(campaign).rounds[0].review);
  expect(await shortlistOf(id)).toEqual(await shortlistOf(await engine.create(short, perDesign)));
});

test('a cap that is raised in steps buys each reply once, in an imported copy too', async () => {
  const engine = await engineWithClaude({ usage: spendthrift });
  const id = await engine.create(short, { ...perDesign, shortlistSize: 4, spendingCap: 0.5 });
  await engine.act(id, 'method', { spendingCap: 1 });
  expect((await engine.act(id, 'resume')).pause).toMatchObject({ cause: 'spending-cap' });
  const file = await (await engine.request('GET', `/campaigns/${id}/export`)).text();
  const { campaign: copy } = await engine.call('POST', '/import', file);
  await engine.act(copy, 'method', { spendingCap: 5 });
  expect(nextStep(await engine.act(copy, 'resume'))).toBe('review');
  expect(engine.claude.requests).toHaveLength(1 + 12);
});

test('nodes with equal prompts keep a reply each', async () => {
  const engine = await engineWithClaude();
  let replies = 0;
  engine.claude.replies.starts = (request) => ({ ...defaultReply(request), rationale: `Reply ${++replies}` });
  engine.claude.fail(400, { after: 1, times: 1 });
  const roles = { 'proposer-1': 'Be bold.', 'proposer-2': 'Be bold.', merger: 'Choose.' };
  const id = await engine.create(short, { init: 'diamond', strategy: 'gp-only', roles });
  const { nodes } = (await engine.act(id, 'resume')).proposedStarts;
  expect(nodes.map(({ rationale }) => rationale).sort()).toEqual(['Reply 1', 'Reply 2', 'Reply 3']);
});

test('orderings with equal prompts keep a reply each', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail(400, { purpose: 'predict', after: 2, times: 1 });
  const id = await engine.create(lookedUp({ initial: 1, iterations: 1 }), { strategy: 'cycle-3' });
  await engine.act(id, 'resume');
  const prompts = engine.claude.requests.slice(1).map(({ prompt }) => prompt);
  expect(prompts).toEqual(Array(4).fill(prompts[0]));
});

test('a reply is not reused once the notes have changed', async () => {
  const engine = await engineWithClaude();
  engine.claude.fail(400, { purpose: 'predict', after: 2, times: 1 });
  const id = await engine.create(short, { strategy: 'cycle-3' });
  await engine.act(id, 'method', { notes: 'Foam core.' });
  await engine.act(id, 'resume');
  expect(engine.claude.requests.filter(({ system }) => system.includes('Foam core.'))).toHaveLength(3);
});

test('what the expert asks for again is a new call', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(short, { advisor: 'builtin' });
  await engine.act(id, 'region-from-text', { text: 'Thin.' });
  await engine.act(id, 'region-from-text', { text: 'Thin.' });
  const [first, second] = engine.claude.requests;
  expect(second.body).toEqual(first.body);
});
