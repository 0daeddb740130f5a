import { expect, test } from 'vitest';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { nextStep, plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { briefOf } from '../../src-shared/campaign/state.ts';
import { statementOf } from '../../src-shared/claims/record.ts';
import { regionTest } from '../../src-shared/problem/region.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { openTestEngine } from '../support/engine.ts';
import { wing } from './support.ts';

const claimOn = (lever: string, amount: number, measure: string, way: string, point = 0) => ({
  statement: { lever, amount, effects: [{ measure, point, way }] },
});

test('the advisor tells of the flow from the log, and its claims are tested as designs of the budget', async () => {
  const engine = openTestEngine();
  const id = await engine.create(wing);
  const before = engine.state(id);
  const { advice, review } = openRound(before);
  const best = bestOf(before);
  expect(advice.hypothesis).toMatch(/surface makes \d+ % of the drag \(.*transition at/);
  for (const { cd } of best.evaluation.points) expect(advice.hypothesis).toContain(`CD ${cd.toFixed(5)}`);
  expect(advice.hypothesis).not.toMatch(/shows no gain|NaN|undefined/);
  expect(regionTest(designSpace(before.problem), advice.region)(best.design)).toBe(true);
  expect(advice.region.thickness.min).toBeGreaterThanOrEqual(9);
  expect(advice.region.camber.max - advice.region.camber.min).toBeGreaterThanOrEqual(1.5);

  const [claim] = advice.claims;
  const after = await engine.act(id, 'claims', { statement: statementOf(claim), by: claim.by });
  const [{ pair, ruling, claim: logged }] = after.tests;
  expect(logged).toEqual(claim);
  expect(pair.map(({ index }) => index)).toEqual([best.index, 3]);
  expect(ruling.verdict).not.toBe('failed');
  expect(after.observations[3]).toMatchObject({ chosenBy: 'test' });
  // A step from the optimum may end on a knife edge, but no point stays solved only once.
  expect(after.observations[3].evaluation.points.map(({ status }) => status)).toEqual([
    'confirmed',
    expect.stringMatching(/confirmed$/),
  ]);
  expect([after.remaining, plannedDesigns(after)]).toEqual([before.remaining - 1, plannedDesigns(before)]);
  // The review stands, unless it rests on a former best.
  expect(openRound(after).review.seq === review.seq).toBe(after.best === best.index);

  const again = await engine.act(id, 'claims', { statement: statementOf(claim) });
  expect([again.observations.length, again.solverRuns]).toEqual([4, after.solverRuns]);
  expect(again.tests[1].ruling).toEqual(ruling);

  const later = await engine.answer(id, {}, 1);
  const [unattended, attended] = later.rounds.slice(-2).map((round) => round.advice);
  expect(unattended.claims).toBeUndefined();
  expect(unattended.hypothesis).toMatch(/upper surface (has its transition at|is laminar)/);
  expect(unattended.hypothesis).not.toMatch(/bubble|separat|of the drag/);
  expect(attended.hypothesis).toContain('Claims tested so far: 2');

  const { campaign: fork } = await engine.call('POST', `/campaigns/${id}/fork`, { seq: after.tests[0].seq });
  const forked = await engine.act(fork, 'resume');
  expect(forked.tests[0].ruling).toEqual(ruling);
  expect(forked.solverRuns).toBe(before.solverRuns);
}, 120_000);

test("the expert's claims reach the flap and the stall, and stay inside a lock", async () => {
  const engine = openTestEngine();
  const id = await engine.create(wing);
  const tested = async (claim) => (await engine.act(id, 'claims', claim)).tests.at(-1);

  const flap = await tested(claimOn('flap2', -0.5, 'cm', 'down', 1));
  expect(flap.ruling.verdict).toBe('refuted');
  const [without, flapped] = flap.pair.map(({ design }) => design);
  expect(flapped).toEqual({ ...without, flap2: expect.closeTo(without.flap2 - 0.5, 2) });

  const stall = await tested(claimOn('camber', 0.75, 'clMax', 'up'));
  expect(stall.ruling.effects[0].before).toBeGreaterThan(0.9);
  expect(stall.ruling.verdict).not.toBe('failed');

  const space = designSpace(engine.state(id).problem);
  const { thickness } = space.measure(bestOf(engine.state(id)).design);
  await engine.answer(id, { region: { thickness: { min: 9, max: thickness + 0.2 } }, lock: true });
  await expect(tested(claimOn('thickness', 3, 'cd', 'up'))).rejects.toThrow(
    /cannot move that far either way/,
  );
  await engine.answer(id, { lock: false });

  const barred = await tested(claimOn('thickness', -3, 'cd', 'down'));
  expect(barred).toMatchObject({ blockedBy: 'Thickness', ruling: { verdict: 'supported' } });
  const [thick, own] = barred.pair.map(({ design }) => space.measure(design).thickness);
  expect(thick - own).toBeGreaterThan(1.8);

  await expect(tested(claimOn('wingspan', 1, 'cd', 'up'))).rejects.toThrow(/no lever "wingspan".*flap2/);
  await expect(tested(claimOn('camber', 1, 'cd', 'up', 2))).rejects.toThrow(/only 2 points/);
}, 120_000);

test('a measured test waits for its result, is ruled again when that is corrected, and outlasts its brief', async () => {
  const engine = openTestEngine();
  const points = [{ cl: 0.5, re: 5e5 }];
  const shape = { family: 'cst', baseline: 'naca2410' };
  const budget = { initial: 2, iterations: 2 };
  const id = await engine.create({
    ...wing,
    shape,
    points,
    objective: 'min-absolute-drag',
    evaluator: 'manual',
    budget,
  });
  const enter = (index: number, cd: number, cl = 0.5) =>
    engine.act(id, 'result', {
      subject: index,
      points: [{ status: 'confirmed', alpha: 2, cl, cd, cm: -0.05 }],
    });
  while (nextStep(engine.state(id)) === 'enter-results') {
    const { index } = engine.state(id).pending[0];
    await enter(index, 0.008 + 0.001 * index);
  }
  expect(openRound(engine.state(id)).advice.hypothesis).not.toMatch(/transition|bubble|separat/);
  await expect(engine.act(id, 'claims', claimOn('camber', 0.5, 'transitionTop', 'up'))).rejects.toThrow(
    /results do not give upper transition/,
  );

  const waiting = await engine.act(id, 'claims', claimOn('thickness', 0.75, 'cd', 'down'));
  expect([nextStep(waiting), waiting.tests[0].ruling]).toEqual(['enter-results', null]);
  expect((await enter(2, 0.0085)).tests[0].ruling.verdict).toBe('refuted');
  const corrected = await enter(2, 0.0075);
  expect(corrected.tests[0].ruling.effects).toEqual([{ before: 0.008, after: 0.0075, verdict: 'supported' }]);
  expect(corrected.best).toBe(2);

  await engine.act(id, 'claims', claimOn('noseRadius', 0.1, 'cd', 'up'));
  await engine.act(id, 'brief', { problem: { ...briefOf(corrected), points: [{ cl: 0.7, re: 5e5 }] } });
  const ended = await enter(3, 0.009, 0.7);
  expect(ended.tests.map(({ ruling }) => ruling.verdict)).toEqual(['supported', 'failed']);
  expect(nextStep(ended)).toBe('finished');
  await expect(engine.act(id, 'claims', claimOn('camber', 0.5, 'cd', 'up'))).rejects.toThrow(
    /Extend the budget/,
  );

  // The first pair's other design has no result at the new point, so it is asked for again.
  await engine.act(id, 'extend', { designs: 1 });
  await enter(0, 0.009, 0.7);
  await engine.act(id, 'claims', { statement: statementOf(ended.tests[0].claim) });
  expect((await enter(4, 0.0085, 0.7)).tests[2].ruling.verdict).toBe('supported');

  const thick = { ...briefOf(ended), constraints: { thickness: { min: 0.125 } } };
  const rebriefed = await engine.act(id, 'brief', { problem: thick, designs: 1 });
  expect([rebriefed.best, openRound(rebriefed).advice.claims]).toEqual([null, undefined]);
  await expect(engine.act(id, 'claims', claimOn('camber', 0.5, 'cd', 'up'))).rejects.toThrow(
    /breaks a limit on its shape/,
  );
}, 60_000);

test('a corrected baseline gives a claim on the objective a new verdict', async () => {
  const engine = openTestEngine();
  const lifts = [0.3, 0.8];
  const id = await engine.create({
    ...wing,
    shape: { family: 'cst', baseline: 'naca2410' },
    points: lifts.map((cl) => ({ cl, re: 5e5 })),
    objective: 'min-drag',
    evaluator: 'manual',
    budget: { initial: 1, iterations: 2 },
  });
  const enter = (subject, drags: number[]) =>
    engine.act(id, 'result', {
      subject,
      points: lifts.map((cl, at) => ({ status: 'confirmed', alpha: 8 * cl, cl, cd: drags[at], cm: -0.05 })),
    });
  await enter('baseline', [0.008, 0.012]);
  await enter(0, [0.008, 0.01]);
  const effects = [{ measure: 'objective', way: 'down' }];
  await engine.act(id, 'claims', { statement: { lever: 'camber', amount: -0.5, effects } });
  // It gains at one point what it loses at the other, so the baseline's drags decide.
  expect((await enter(1, [0.007, 0.011])).tests[0].ruling.verdict).toBe('supported');
  expect((await enter('baseline', [0.012, 0.008])).tests[0].ruling.verdict).toBe('refuted');
}, 60_000);
