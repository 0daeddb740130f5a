import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvFormat, csvParse } from 'd3-dsv';
import { partition } from 'es-toolkit';
import { expect, test } from 'vitest';
import { changeBrief } from '../../src-main/campaign/brief.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { bestOf, isConfirmed } from '../../src-shared/campaign/best.ts';
import { describeEffect } from '../../src-shared/campaign/brief-effect.ts';
import { underBrief } from '../../src-shared/campaign/fold/brief.ts';
import { designAsOf } from '../../src-shared/campaign/history.ts';
import { leadersOf } from '../../src-shared/campaign/leaders.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import { UserError } from '../../src-shared/errors.ts';
import { campaignHistoryCsv } from '../../src-shared/formats/history-csv.ts';
import { readCampaignResults, readResultsCsv } from '../../src-shared/formats/results-csv.ts';
import { blankSheet } from '../../src-shared/formats/results-sheet.ts';
import { pricesIn } from '../../src-shared/prices/price.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { manual, reading } from '../api/measured.ts';
import { designsOf, openTestEngine } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';

const RANDOM = { init: 'random', strategy: 'gp-only' };
const DIGITS = { family: 'naca4', m: { min: 1, max: 4, step: 1 }, p: 4, t: { min: 9, max: 16, step: 1 } };
const statuses = (state) => state.observations.map(({ outcome }) => outcome.status);

/** A solver whose drag grows with thickness, and which notes each point that it is asked for. */
function notingSolver() {
  const [script, notes] = ['solver.cjs', 'asked.txt'].map(
    (
      (folder) => (name) =>
        join(folder, name)
    )(scratchFolder()),
  );
  writeFileSync(notes, '');
  writeFileSync(
    script,
    `const fs = require('node:fs');
    const { design, points } = JSON.parse(fs.readFileSync(0, 'utf8'));
    const { m = 2, t = 12 } = design ?? {};
    const name = design ? m + '4' + t : 'baseline';
    fs.appendFileSync(process.argv[2], points.map(({ value }) => name + ' at ' + value + '\\n').join(''));
    const cd = 0.006 + t / 5000 + m / 1e5;
    console.log(JSON.stringify({ points: points.map(({ value }) => ({ alpha: 8 * value, cl: value, cd, cm: -m / 40 })) }));`,
  );
  return {
    evaluator: { command: [process.execPath, script, notes] },
    asked: () => readFileSync(notes, 'utf8').split('\n').filter(Boolean),
  };
}

test('a command runs for a new point only when asked, the leaders first, and never twice', async () => {
  const { evaluator, asked } = notingSolver();
  const engine = openTestEngine();
  const shape = { ...DIGITS, baseline: 'naca2412', flap: { hinge: 0.75 } };
  const cruise = { name: 'Cruise', cl: 0.4, re: 1e6, flap: { min: -2, max: 4, step: 2 } };
  const stated = {
    shape,
    points: [cruise],
    objective: 'min-drag',
    evaluator,
    budget: { initial: 4, iterations: 2 },
  };
  const id = await engine.create(stated, RANDOM, { allowCommand: true });
  const before = engine.state(id);

  // The new point stands first, so the flap's variable gets another name.
  const problem = {
    ...stated,
    points: [{ name: 'Climb', cl: 0.9, re: 1e6, flap: { min: 0, max: 6 } }, cruise],
  };
  const unasked = await engine.act(id, 'brief', { problem });
  expect(asked().slice(5)).toEqual(['baseline at 0.9']);
  expect(new Set(statuses(unasked))).toEqual(new Set(['incomplete']));
  expect([knowledgeOf(unasked).observations, unasked.best, nextStep(unasked)]).toEqual([[], null, 'review']);
  expect(designsOf(unasked).map(({ flap2 }) => flap2)).toEqual(designsOf(before).map(({ flap }) => flap));

  const completed = await engine.act(id, 'brief', { problem, leaders: 2 });
  const { m, t } = designsOf(before)[before.best];
  expect(asked().slice(6)).toEqual([`${m}4${t} at 0.9`, expect.stringMatching(/at 0.9$/)]);
  expect([completed.best, completed.remaining]).toEqual([before.best, 2]);
  const history = readResultsCsv(campaignHistoryCsv(completed), completed.problem);
  expect(history).toHaveLength(2);

  const left = completed.observations.find(({ lacks }) => lacks);
  const picked = await engine.answer(id, { design: left.design });
  expect(asked().slice(8)).toEqual([`${left.design.m}4${left.design.t} at 0.9`]);
  expect(statuses(picked).at(-1)).toBe('feasible');
  expect(leadersOf(picked).map(({ observation }) => observation.index)).not.toContain(left.index);
  expect(designAsOf(before, picked, 0)).toEqual(designsOf(before)[0]);

  const back = await engine.act(id, 'brief', { problem: stated });
  expect(back.observations.slice(0, 4).map(({ outcome }) => outcome)).toEqual(
    before.observations.map(({ outcome }) => outcome),
  );
  expect((await engine.act(id, 'brief', { problem })).best).toBe(picked.best);
  const { campaign: fork } = await engine.call('POST', `/campaigns/${id}/fork`, { seq: before.seq });
  expect((await engine.act(fork, 'brief', { problem, leaders: 2 })).baseline.points).toHaveLength(2);
  expect(asked()).toHaveLength(9);
});

test('a leader’s dear result is kept, though the one before it met a fault', async () => {
  const stated = problemSchema.parse({
    shape: DIGITS,
    points: [{ cl: 0.4, re: 1e6 }],
    objective: 'min-absolute-drag',
    evaluator: { command: ['solver'] },
    budget: { initial: 2, iterations: 0 },
  });
  const log = CampaignLog.inMemory(stated, methodSchema.parse(RANDOM));
  let solves = 0;
  const evaluator = async () => ({
    async solve({ cases }) {
      if (++solves === 3) throw new UserError('The licence server is down.');
      const points = cases.map(({ flow }) => ({
        status: 'confirmed',
        alpha: 4,
        cl: flow.value,
        cd: 0.01,
        cm: 0,
      }));
      return { evaluation: { source: 'command', points, solverRuns: 1 }, pressures: [] };
    },
  });
  await runCampaign(log, { optimizer, evaluator });
  changeBrief(log, { ...stated, points: [{ ...stated.points[0], cl: 0.6 }] }, 2);
  await runCampaign(log, { optimizer, evaluator });
  expect([log.state.pause.cause, statuses(log.state)]).toEqual(['evaluator', ['incomplete', 'feasible']]);
});

test('prices are out of date once a design is completed, even if the best stays', async () => {
  const engine = openTestEngine();
  const id = await engine.create(manual);
  for (const [subject, cd] of [0.01, 0.011, 0.012].entries())
    await engine.act(id, 'result', { subject, points: reading(cd) });
  await engine.act(id, 'brief', {
    problem: withLimit(engine.state(id).problem, { measure: 'clMax', min: 1.3 }),
  });
  const complete = (subject, cd) =>
    engine.act(id, 'result', { subject, points: [{ ...reading(cd)[0], clMax: 1.4 }] });
  await complete(0, 0.01);
  await engine.services.library.change(id, (log) => log.append({ type: 'limits-priced', prices: [] }));
  expect(pricesIn(engine.state(id))).toEqual([]);
  const after = await complete(1, 0.011);
  expect([after.best, after.corrections, pricesIn(after)]).toEqual([0, [], null]);
});

test('a measured design waits for what it lacks, and a sheet asks for no more than that', async () => {
  const engine = openTestEngine();
  const id = await engine.create(manual);
  for (const [subject, cd] of [0.012, 0.01, 0.011].entries())
    await engine.act(id, 'result', { subject, points: reading(cd) });
  const problem = withLimit(engine.state(id).problem, { measure: 'clMax', min: 1.3 });
  const changed = await engine.act(id, 'brief', { problem });
  expect([statuses(changed), nextStep(changed)]).toEqual([
    ['incomplete', 'incomplete', 'incomplete'],
    'review',
  ]);

  const rows = csvParse(blankSheet(changed));
  expect(rows.map(({ design, cd, clMax }) => [design, cd, clMax])).toEqual([
    ['2', '0.01', ''],
    ['3', '0.011', ''],
    ['1', '0.012', ''],
  ]);
  Object.assign(rows[0], { clMax: '1.25', status: 'confirmed' });
  Object.assign(rows[1], { clMax: '1.45', status: 'confirmed' });
  const results = readCampaignResults(csvFormat(rows), changed, 'sheet.csv');
  expect(await engine.call('POST', `/campaigns/${id}/results`, { results })).toMatchObject({
    taken: 2,
    corrected: 0,
  });
  await engine.services.driver.ended(id);
  expect([statuses(engine.state(id)), engine.state(id).best]).toEqual([
    ['incomplete', 'infeasible', 'feasible'],
    2,
  ]);
});

test('XFOIL finds the stall of the baseline and the leaders, outside the budget, and confirms the new best', async () => {
  const engine = openTestEngine();
  const stated = {
    shape: { ...DIGITS, baseline: 'naca2412' },
    points: [{ cl: 0.3, re: 1e6 }],
    objective: 'min-drag',
    budget: { initial: 9, iterations: 0 },
  };
  const id = await engine.create(stated, RANDOM);
  const before = engine.state(id);
  const pressures = () => engine.call('GET', `/campaigns/${id}/pressures/${before.best}`);
  const stored = await pressures();

  const after = await engine.act(id, 'brief', {
    problem: withLimit(before.problem, { measure: 'clMax', min: 'baseline' }),
  });
  const best = bestOf(after);
  expect([after.observations.length, nextStep(after), isConfirmed(best.evaluation)]).toEqual([
    9,
    'finished',
    true,
  ]);
  expect(best.index).not.toBe(before.best);
  expect(best.evaluation.points[0].clMax).toBeGreaterThanOrEqual(after.baseline.points[0].clMax);
  const spared = after.observations.filter(({ outcome }) => outcome.status === 'unchecked');
  expect(spared.length).toBeGreaterThan(0);
  for (const { index } of spared)
    expect(before.observations[index].outcome.objective).toBeGreaterThan(best.outcome.objective);
  expect(await pressures()).toEqual(stored);
});

test('a limit cannot be the baseline’s own value at a point that the baseline does not reach', async () => {
  const engine = openTestEngine();
  const id = await engine.create({ ...manual, shape: { ...manual.shape, baseline: 'naca2412' } });
  const { problem } = await engine.act(id, 'result', {
    subject: 'baseline',
    points: [{ status: 'failed', cause: 'It stalled.' }],
  });
  await expect(
    engine.act(id, 'brief', { problem: withLimit(problem, { measure: 'cm', min: 'baseline' }) }),
  ).rejects.toThrow('The baseline has no result at point 1');
});

test('a waiting design that a new limit on the shape rules out is never asked for, and the budget gets it back', async () => {
  const { evaluator, asked } = notingSolver();
  const engine = openTestEngine();
  const stated = {
    shape: DIGITS,
    points: [{ cl: 0.4, re: 1e6 }],
    objective: 'min-absolute-drag',
    evaluator,
    budget: { initial: 6, iterations: 1 },
  };
  // The command is not allowed yet, so the starts wait.
  const id = await engine.create(stated, RANDOM);
  const before = engine.state(id);
  const [thin, thick] = partition(before.pending, ({ design }) => design.t < 13);
  expect([thin.length > 0, thick.length > 0]).toEqual([true, true]);

  const problem = withLimit(before.problem, { measure: 'thickness', min: 0.13 });
  expect(describeEffect(before, underBrief(before, problem))).toContain(`It rules out ${thin.length} design`);
  engine.services.library.store.allowCommand(id);
  const after = await engine.act(id, 'brief', { problem, leaders: 6 });
  expect(asked().toSorted()).toEqual(thick.map(({ design: { m, t } }) => `${m}4${t} at 0.4`).toSorted());
  expect(thin.map(({ index }) => statuses(after)[index])).toEqual(thin.map(() => 'incomplete'));
  expect([after.remaining, nextStep(after)]).toEqual([1 + thin.length, 'review']);
  const longer = { ...problem, budget: { initial: 6, iterations: 3 } };
  expect((await engine.act(id, 'brief', { problem: longer })).remaining).toBe(3 + thin.length);
});
