import { expect, test } from 'vitest';
import { groupsOf } from '../../src-main/optimizer/model/outputs.ts';
import { slacksOf } from '../../src-main/optimizer/slacks.ts';
import { bestOf, isConfirmed } from '../../src-shared/campaign/best.ts';
import { carryOver } from '../../src-shared/campaign/carry-over.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import { campaignHistoryCsv } from '../../src-shared/formats/history-csv.ts';
import { readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { curveOf } from '../../src-shared/tradeoff/curve.ts';
import { openTestEngine } from '../support/engine.ts';

const JOB = {
  shape: { family: 'naca4', m: { min: 0, max: 5, step: 1 }, p: 4, t: { min: 8, max: 18, step: 1 } },
  points: [{ cl: 0.5, re: 1e6, clMax: { min: 1.1 } }],
  objective: 'min-absolute-drag',
  budget: { initial: 2, iterations: 7 },
};
const hasStall = ({ evaluation }) => evaluation.points[0].clMax !== undefined;
const isUnchecked = ({ outcome }) => outcome.status === 'unchecked';

test('the stall is solved only for a design that leads, and later for one that a lock brings forward', async () => {
  const engine = openTestEngine();
  const id = await engine.create(JOB);
  const state = await engine.answer(id, {}, 5);
  const [best, unchecked] = [bestOf(state), state.observations.filter(isUnchecked)];
  expect([hasStall(best), isConfirmed(best.evaluation)]).toEqual([true, true]);
  expect(unchecked.length).toBeGreaterThan(0);
  for (const design of unchecked) {
    expect([hasStall(design), design.chosenBy]).toEqual([false, 'optimizer']);
    expect(design.outcome.objective).toBeGreaterThanOrEqual(best.evaluation.points[0].cd);
  }
  const keys = state.observations.map(({ design }) => designSpace(state.problem).key(design));
  expect(new Set(keys).size).toBe(keys.length);
  expect(carryOver(state, state.problem)).toHaveLength(keys.length);
  expect(readResultsCsv(campaignHistoryCsv(state), state.problem)).toHaveLength(
    keys.length - unchecked.length,
  );

  const { index, design } = unchecked[0];
  const region = { m: { min: design.m, max: design.m }, t: { min: design.t, max: design.t } };
  const locked = await engine.answer(id, { region, lock: true, design: { ...design, t: 18, m: 0 } });
  expect([hasStall(locked.observations[index]), locked.observations[index].lacks]).toEqual([true, undefined]);
});

test('a campaign that starts from these results judges each of them again', async () => {
  const engine = openTestEngine();
  const from = await engine.create(JOB);
  const old = await engine.answer(from, {}, 6);
  const thick = { ...JOB, constraints: { thickness: { min: 0.11 } }, budget: { initial: 1, iterations: 1 } };
  const state = engine.state(await engine.create(thick, {}, { from }));
  const best = bestOf(state);
  expect([state.observations.length, hasStall(best)]).toEqual([old.observations.length, true]);
  const ahead = state.observations.filter(
    (each) =>
      isUnchecked(each) && each.design.t >= 11 && each.outcome.objective < best.evaluation.points[0].cd,
  );
  expect(ahead).toEqual([]);
});

test('a limit on the stall that comes later is predicted, though the best was confirmed without it', async () => {
  const engine = openTestEngine();
  const points = [{ cl: 0.5, re: 1e6 }];
  const budget = { initial: 12, iterations: 2 };
  const id = await engine.create({ ...JOB, points, budget }, { init: 'lhs' });
  const state = await engine.act(id, 'brief', {
    problem: { ...JOB, budget, constraints: { thickness: { min: 0.125 } } },
  });
  expect(state.observations.some((each) => isUnchecked(each) && isConfirmed(each.evaluation))).toBe(true);
  const known = knowledgeOf(state);
  const { limits } = slacksOf(
    known,
    groupsOf(known).flatMap(({ columns }) => columns),
  );
  expect(limits.map(({ allowance }) => Number.isFinite(allowance))).toEqual([true]);
});

test('a curve over the greatest lift holds the best of a campaign that never solved for it', async () => {
  const engine = openTestEngine();
  const id = await engine.create({ ...JOB, points: [{ cl: 0.5, re: 1e6 }] });
  const best = bestOf(await engine.answer(id, {}, 6));
  const traced = await engine.act(id, 'tradeoff', { measure: 'clMax', from: 0.9, to: 1.2, points: 2 });
  const [loosest] = curveOf(traced).sort((one, other) => one.objective - other.objective);
  expect(loosest.objective).toBeLessThanOrEqual(best.outcome.objective);
  const picked = await engine.act(id, 'tradeoff/pick', { limit: loosest.limit });
  expect(bestOf(picked).outcome.objective).toBe(loosest.objective);
});

test('designs that trailed a mistyped result get their stall once it is corrected', async () => {
  const engine = openTestEngine();
  const reading = (cd) => [
    { status: 'confirmed', alpha: 2, cl: 0.5, cd, cm: -0.05, clMax: 1.4, stallAlpha: 14 },
  ];
  const earlier = [{ design: { m: 1, t: 17 }, points: reading(0.0042) }];
  const id = await engine.create({ ...JOB, budget: { initial: 3, iterations: 5 } }, {}, { earlier });
  const misled = await engine.answer(id, {}, 4);
  const least = Math.min(...misled.observations.slice(1).map(({ outcome }) => outcome.objective));
  expect([misled.best, misled.observations.filter(isUnchecked).length]).toEqual([0, 5]);
  const mended = await engine.act(id, 'result', { subject: 0, points: reading(0.0084) });
  expect(bestOf(mended).evaluation.points[0].cd).toBe(least);
});

test("the paper's method solves every design whole", async () => {
  const engine = openTestEngine();
  const id = await engine.create({ ...JOB, budget: { initial: 2, iterations: 3 } }, { strategy: 'gp-only' });
  const { observations } = await engine.answer(id, {}, 2);
  expect(observations.map(hasStall)).toEqual([true, true, true, true, true]);
});
