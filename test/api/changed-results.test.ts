import { expect, test } from 'vitest';
import { storedPressures } from '../../src-main/api/analysis.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { nextStep, restingStatus } from '../../src-shared/campaign/progress.ts';
import { engineWithClaude, lookedUp, openTestEngine } from '../support/engine.ts';
import { manual, objectives, reading } from './measured.ts';

const method = { strategy: 'gp-only' };
const design = { m: 2, p: 4, t: 12, alpha: 5 };

test('correcting a mistyped best has the true best confirmed', async () => {
  const engine = openTestEngine();
  const problem = { ...lookedUp({ initial: 3, iterations: 0 }), evaluator: 'xfoil' };
  const id = await engine.create(problem, method, { earlier: [{ design, points: reading(0.005) }] });
  expect(engine.state(id).best).toBe(0);
  const state = await engine.act(id, 'result', { subject: 0, points: reading(0.1) });
  expect(bestOf(state).outcome.objective).toBe(Math.max(...objectives(state)));
  expect([state.best > 0, state.corrections.length]).toEqual([true, 1]);
});

test('an earlier result that is confirmed late keeps the pressures of that solve', async () => {
  const engine = openTestEngine();
  const problem = { ...lookedUp({ initial: 1, iterations: 0 }), evaluator: 'xfoil' };
  const earlier = [
    { design, points: reading(0.005) },
    { design: { ...design, m: 3 }, points: reading(0.01, 'converged') },
  ];
  const id = await engine.create(problem, method, { earlier });
  await engine.act(id, 'result', { subject: 0, points: reading(0.1) });
  expect(storedPressures(engine.services, id, 1)).not.toBe(null);
});

test('with the pool, an earlier result that was solved once is confirmed by looking it up', async () => {
  const engine = openTestEngine();
  const earlier = [{ design, points: reading(0.01, 'converged') }];
  const state = engine.state(
    await engine.create(lookedUp({ initial: 1, iterations: 0 }), method, { earlier }),
  );
  expect(bestOf(state)).toMatchObject({ design, evaluation: { source: 'pool' } });
});

test('a fork keeps results that came out of turn, and brings back no mistyped value', async () => {
  const engine = openTestEngine();
  const parent = await engine.create(manual, method);
  const { seq } = await engine.act(parent, 'result', { subject: 0, points: reading(0.005) });
  await engine.act(parent, 'result', { subject: 0, points: reading(0.01) });
  await engine.act(parent, 'result', { subject: 2, points: reading(0.02) });
  for (const at of [1, seq - 1, seq]) {
    const { campaign } = await engine.call('POST', `/campaigns/${parent}/fork`, { seq: at });
    const state = await engine.act(campaign, 'result', { subject: 1, points: reading(0.04) });
    expect(objectives(state)).toEqual([100, 25, 50]);
  }
});

test('a fork from before the baseline does not ask for it again', async () => {
  const engine = openTestEngine();
  const shape = { ...manual.shape, baseline: 'naca2412' };
  const points = [{ alpha: 5, re: 1e6 }];
  const parent = await engine.create({ ...manual, shape, points, objective: 'min-drag' }, method);
  await engine.act(parent, 'result', { subject: 'baseline', points: reading(0.01) });
  const { campaign } = await engine.call('POST', `/campaigns/${parent}/fork`, { seq: 1 });
  expect(engine.state(campaign).baseline.points).toEqual(reading(0.01));
});

test('a new campaign tries again a design that ran out of time in the old one', async () => {
  const engine = openTestEngine();
  const earlier = [{ design: { m: 2, p: 4, t: 12 }, points: [{ status: 'timeout', cause: 'Too slow.' }] }];
  const from = await engine.create(manual, method, { earlier });
  expect(engine.state(await engine.create(manual, method, { from })).observations).toEqual([]);
});

test('results that are sent while the loop works are all taken', async () => {
  const engine = await engineWithClaude({ delaySeconds: 0.05 });
  const id = await engine.create({ ...manual, budget: { initial: 2, iterations: 1 } });
  const enter = (subject, cd) =>
    engine.call('POST', `/campaigns/${id}/result`, { subject, points: reading(cd) });
  await enter(0, 0.005);
  await enter(1, 0.005);
  await Promise.all([enter(0, 0.01), enter(1, 0.02)]);
  await engine.services.driver.ended(id);
  expect(objectives(engine.state(id))).toEqual([100, 50]);
});

test('an import does not drop an edit that is still waiting for Claude', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(lookedUp(), { strategy: 'cycle-3' });
  const region = { t: { min: 17, max: 18 } };
  engine.claude.fail(401);
  expect((await engine.answer(id, { region, lock: true })).pause).toMatchObject({ cause: 'advisor' });
  const results = [{ design, points: reading(0.01) }];
  await expect(engine.act(id, 'results', { results })).rejects.toThrow('Resume the campaign first');
  engine.claude.recover();
  expect((await engine.act(id, 'resume')).lock).toEqual(region);
});

test('an import into a campaign whose region ran out leaves a review to answer', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp(), method);
  const only = (value) => ({ min: value, max: value });
  const region = { m: only(1), p: only(4), t: only(18), alpha: only(6) };
  expect((await engine.answer(id, { region, lock: true })).pause).toMatchObject({ cause: 'exhausted' });
  const state = await engine.act(id, 'results', { results: [{ design, points: reading(0.01) }] });
  expect([nextStep(state), state.observations.length]).toEqual(['review', 7]);
  expect(restingStatus(await engine.answer(id, { lock: false }))).toBe('review');
});

test("a model's start whose result is imported before the review is not solved again", async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(lookedUp({ initial: 3, iterations: 0 }), { ...method, init: 'single' });
  const [known] = engine.state(id).proposedStarts.designs;
  await engine.act(id, 'results', {
    results: [{ design: known, points: reading(0.01, 'confirmed', known.alpha) }],
  });
  const { observations } = await engine.act(id, 'resume', { unattended: 1 });
  expect(observations).toHaveLength(3);
  expect(new Set(observations.map((each) => JSON.stringify(each.design))).size).toBe(3);
});
