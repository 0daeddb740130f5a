import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { forkCampaign } from '../../src-main/campaign/fork.ts';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import { bestOf, isConfirmed } from '../../src-shared/campaign/best.ts';
import { nextStep, plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { briefOf } from '../../src-shared/campaign/state.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { curveOf } from '../../src-shared/tradeoff/curve.ts';
import { problemAt } from '../../src-shared/tradeoff/sweep.ts';
import { manual, reading } from '../api/measured.ts';
import { lookedUp, openTestEngine } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';
import { DIGITS, WING } from './jobs.ts';

const THICKNESS = { measure: 'thickness', from: 0.14, to: 0.1, points: 3 };
const limitsOf = (state) => curveOf(state).map(({ limit }) => limit);

test('a curve is of confirmed designs, leaves the review and the budget alone, and a picked point is the best', async () => {
  const engine = openTestEngine();
  const id = await engine.create(WING);
  const before = engine.state(id);
  const traced = await engine.act(id, 'tradeoff', THICKNESS);
  const curve = curveOf(traced);
  expect(limitsOf(traced)).toEqual([0.1, 0.11, 0.14]);
  for (const [place, { design, limit, objective, evaluation }] of curve.entries()) {
    expect(isConfirmed(evaluation)).toBe(true);
    expect(measureShape(designSpace(traced.problem).surfaces(design)).thickness).toBeGreaterThanOrEqual(
      limit,
    );
    expect(objective).toBeGreaterThan(curve[place - 1]?.objective ?? 0);
  }
  expect([traced.observations, traced.rounds, plannedDesigns(traced)]).toEqual([
    before.observations,
    before.rounds,
    4,
  ]);
  expect((await engine.act(id, 'tradeoff', THICKNESS)).seq).toBe(traced.seq);
  expect(curveOf(openTestEngine(engine.services.home).state(id))).toEqual(curve);

  const picked = await engine.act(id, 'tradeoff/pick', { limit: 0.14 });
  expect(briefOf(picked).constraints.thickness).toEqual({ min: 0.14 });
  expect(bestOf(picked)).toMatchObject({ design: curve[2].design, chosenBy: 'trade-off' });
  expect([picked.solverRuns, picked.remaining, nextStep(picked)]).toEqual([traced.solverRuns, 2, 'review']);
  const again = await engine.act(id, 'tradeoff/pick', { limit: 0.1 });
  expect([bestOf(again).design, again.observations.length]).toEqual([
    curve[0].design,
    picked.observations.length,
  ]);
  await expect(engine.act(id, 'tradeoff/pick', { limit: 0.3 })).rejects.toThrow('It has 0.1, 0.11 and 0.14');
}, 180_000);

test('a measure that the brief does not read can be traded, and Stop loses nothing', async () => {
  const engine = openTestEngine();
  const id = await engine.create({ ...WING, budget: { initial: 2, iterations: 0 } });
  const request = { measure: 'clMax', from: 1.3, to: 1.45, points: 2 };
  const stopped = engine.request('POST', `/campaigns/${id}/tradeoff`, request);
  await vi.waitFor(() => expect(engine.state(id).reusable).not.toEqual([]), {
    timeout: 60_000,
    interval: 10,
  });
  await engine.call('POST', `/campaigns/${id}/stop`);
  expect((await stopped).status).toBe(409);
  const kept = engine.state(id).reusable.map(({ design }) => design);
  expect([engine.state(id).pause, engine.state(id).tradeoff.traced]).toEqual([null, null]);

  const traced = await engine.act(id, 'tradeoff', request);
  expect(traced.reusable.map(({ design }) => design)).toEqual(expect.arrayContaining(kept));
  const point = curveOf(traced).at(-1);
  expect(point.limit).toBe(1.45);
  expect(point.evaluation.points[0].clMax).toBeGreaterThanOrEqual(1.45);
  const picked = await engine.act(id, 'tradeoff/pick', { limit: 1.45 });
  expect([bestOf(picked).design, nextStep(picked)]).toEqual([point.design, 'finished']);
}, 180_000);

test('a curve that solves one point of a design leaves it the pressures of the other', async () => {
  const engine = openTestEngine();
  const points = [...DIGITS.points, { name: 'Climb', cl: 0.8, re: 1e6 }];
  const id = await engine.create({ ...DIGITS, points, budget: { initial: 1, iterations: 0 } });
  const traced = await engine.act(id, 'tradeoff', {
    measure: 'clMax',
    point: 1,
    from: 3,
    to: 3.1,
    points: 2,
    solves: 1,
  });
  expect(traced.reusable.map(({ design }) => design)).toEqual([traced.observations[0].design]);
  const { pressures } = await engine.call('GET', `/campaigns/${id}/pressures/0`);
  expect(pressures.map(Boolean)).toEqual([true, true]);
});

test("a user's program is run only as often as they say, and never twice for a design", async () => {
  const calls = join(scratchFolder(), 'calls');
  const script = `let text = ''; process.stdin.on('data', (part) => (text += part)).on('end', () => {
    const { design } = JSON.parse(text);
    require('fs').appendFileSync(process.argv[1], JSON.stringify(design) + '\\n');
    console.log(JSON.stringify({ points: [{ alpha: 2, cl: 0.4, cd: 0.003 + 0.0003 * design.t, cm: 0 }] }));
  })`;
  const asked = () => (existsSync(calls) ? readFileSync(calls, 'utf8').trim().split('\n') : []);
  const engine = openTestEngine();
  const evaluator = { command: [process.execPath, '-e', script, calls] };
  const id = await engine.create({ ...DIGITS, evaluator }, {}, { allowCommand: true });
  const request = { measure: 'thickness', from: 0.08, to: 0.12, points: 3 };
  await engine.act(id, 'tradeoff', request);
  expect(asked()).toHaveLength(3);
  await engine.act(id, 'tradeoff', { ...request, solves: 1 });
  expect(asked()).toHaveLength(4);
  expect(limitsOf(await engine.act(id, 'tradeoff', { ...request, solves: 20 }))).toEqual([0.08, 0.1, 0.12]);
  expect(new Set(asked()).size).toBe(asked().length);
}, 120_000);

test('results entered by hand give a curve with nothing solved, and a fork has it too', async () => {
  const engine = openTestEngine();
  const earlier = [
    [8, 0.008],
    [9, 0.011],
    [10, 0.01],
  ].map(([t, cd]) => ({ design: { m: 2, p: 4, t }, points: reading(cd) }));
  const id = await engine.create(manual, {}, { earlier });
  const traced = await engine.act(id, 'tradeoff', { measure: 'thickness', from: 0.08, to: 0.1, points: 3 });
  expect(curveOf(traced).map(({ limit, index }) => [limit, index])).toEqual([
    [0.08, 0],
    [0.1, 2],
  ]);
  expect(curveOf(engine.state(forkCampaign(engine.services.library, id, traced.seq)))).toEqual(
    curveOf(traced),
  );
  expect((await engine.act(id, 'tradeoff/pick', { limit: 0.1 })).best).toBe(2);
  const report = await (await engine.request('GET', `/campaigns/${id}/report`)).text();
  expect(report).toMatch(/L\/D against thickness.*≥ 10 % c/s);
});

test('the other side of a limit gives way only where it would leave no room', () => {
  const problem = problemSchema.parse({ ...WING, constraints: { thickness: { min: 0.11, max: 0.112 } } });
  const sweep = { measure: 'thickness', side: 'min', levels: [0.09, 0.13] };
  expect(sweep.levels.map((level) => problemAt(problem, null, sweep, level).constraints.thickness)).toEqual([
    { min: 0.09, max: 0.112 },
    { min: 0.13, max: 0.132 },
  ]);
});

test('a request that cannot be meant is refused with its cause, and logs nothing', async () => {
  const engine = openTestEngine();
  const points = [...DIGITS.points, { name: 'Climb', cl: 0.8, re: 1e6 }];
  const id = await engine.create({ ...DIGITS, points, budget: { initial: 1, iterations: 0 } });
  const { seq } = engine.state(id);
  for (const [request, cause] of [
    [{ measure: 'weight' }, 'There is no measure "weight"'],
    [{ measure: 'constructor' }, 'There is no measure "constructor"'],
    [{ from: 8, to: 12 }, '8 % c is 0.08 there'],
    [{ to: 0.14 }, 'A curve needs a range'],
    [{ to: 0.3 }, 'With thickness at 0.22'],
    [{ points: 1 }, 'points'],
    [{ point: 0 }, 'has no point'],
    [{ measure: 'thicknessAt' }, 'at which station'],
    [{ measure: 'cm', from: -0.1, to: 0 }, /which point.*Cruise, Climb/],
  ])
    await expect(engine.act(id, 'tradeoff', { ...THICKNESS, ...request })).rejects.toThrow(cause);
  await expect(engine.act(id, 'tradeoff/pick', { limit: 0.1 })).rejects.toThrow('no trade-off curve');
  expect(engine.state(id).seq).toBe(seq);
});

test('an imported curve of a limit that its problem cannot have is refused', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp({ initial: 2, iterations: 0 }));
  const exported = await engine.call('GET', `/campaigns/${id}/export`);
  const importWith = (place) => {
    const last = exported.entries.at(-1);
    const event = { type: 'tradeoff-asked', sweep: { ...place, side: 'min', levels: [0.1, 0.12] } };
    const entries = [...exported.entries, { ...last, seq: last.seq + 1, event }];
    return engine.call('POST', '/import', { ...exported, entries });
  };
  for (const place of [
    { measure: 'wingspan' },
    { measure: 'constructor' },
    { measure: 'cm', point: 3 },
    { measure: 'thicknessAt' },
    { measure: 'thicknessAt', x: 7 },
  ])
    await expect(importWith(place)).rejects.toThrow('a curve is of a limit that the problem cannot have');
  await expect(importWith({ measure: 'thicknessAt', x: 0.3 })).resolves.toHaveProperty('campaign');
});
