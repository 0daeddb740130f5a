import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { nextStep, plannedDesigns } from '../../src-shared/campaign/progress.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { briefOf } from '../../src-shared/campaign/state.ts';
import { campaignHistoryCsv } from '../../src-shared/formats/history-csv.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { campaignReport } from '../../src-shared/report/campaign/report.ts';
import { designsOf, engineWithClaude, lookedUp, openTestEngine } from '../support/engine.ts';

const RANDOM = { init: 'random', strategy: 'gp-only' };
const thick = (problem) => withLimit(problem, { measure: 'thickness', min: 0.15 });
const objectives = (state) => state.observations.map(({ outcome }) => outcome.objective);

test('a tighter limit keeps every result, judges the best again, and opens a new review', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp({ initial: 12, iterations: 4 }), RANDOM);
  const before = engine.state(id);
  expect(bestOf(before)?.design.t).toBeLessThan(15);
  const problem = thick(before.problem);

  const review = openRound(before)?.review?.seq;
  const preview = await engine.call('POST', `/campaigns/${id}/preview`, { review, problem });
  expect(engine.state(id)).toBe(before);

  const after = await engine.act(id, 'brief', { problem, from: 1 });
  const inside = after.observations.filter(({ design }) => design.t >= 15);
  expect(bestOf(after)?.outcome.objective).toBe(Math.max(...objectives({ observations: inside })));
  expect([objectives(after), after.remaining, nextStep(after)]).toEqual([objectives(before), 4, 'review']);
  const { candidates } = await engine.shortlist(id, openRound(after)?.review);
  expect(Math.min(...candidates.map(({ design }) => design.t))).toBeGreaterThanOrEqual(15);
  expect(preview.candidates[0].design).toEqual(candidates[0].design);

  expect(await engine.call('GET', `/campaigns/${id}/problem`)).toEqual(problem);
  expect(engine.services.library.read(id).stateAt(before.seq)).toEqual(before);
  expect(await engine.act(id, 'brief', { problem })).toBe(after);
  await expect(engine.act(id, 'brief', { problem: before.problem, from: 1 })).rejects.toThrow(
    'changed meanwhile',
  );
  expect((await engine.act(id, 'brief', { problem: before.problem })).best).toBe(before.best);
});

test('an export, a fork, the report and the history show each brief as it was', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp({ initial: 6, iterations: 2 }), RANDOM);
  const before = await engine.answer(id);
  await engine.act(id, 'brief', { problem: { ...thick(before.problem), objective: 'max-endurance' } });
  const after = await engine.answer(id);

  const exported = await (await engine.request('GET', `/campaigns/${id}/export`)).text();
  const elsewhere = openTestEngine();
  expect(elsewhere.state((await elsewhere.call('POST', '/import', exported)).campaign)).toEqual(after);

  const fork = engine.state(
    (await engine.call('POST', `/campaigns/${id}/fork`, { seq: before.seq })).campaign,
  );
  expect([fork.problem, fork.best, fork.reusable.length]).toEqual([before.problem, before.best, 1]);

  const rows = csvParse(campaignHistoryCsv(after));
  expect(rows.map(({ brief }) => brief).join('')).toBe('11111112');
  expect(Number(rows[0].objectiveThen)).toBeCloseTo(objectives(before)[0], 6);
  expect(Number(rows[0].objective)).toBeCloseTo(objectives(after)[0], 6);
  expect(campaignReport(after, null, '0')).toMatch(
    /Iteration 1:.*L\/D .*The brief changed after design #7.*Thickness: at least 15 % c \(new\).*Iteration 2:.*CL\^1.5\/CD /s,
  );
});

test('an export with wider bounds imports, and one whose briefs are of different jobs does not', async () => {
  const engine = openTestEngine();
  const wide = lookedUp({ initial: 3, iterations: 1 });
  const narrow = { ...wide, shape: { ...wide.shape, t: { min: 10, max: 12, step: 1 } } };
  const id = await engine.create(narrow, RANDOM);
  await engine.act(id, 'brief', { problem: wide });
  const after = await engine.answer(id, { design: { m: 4, p: 4, t: 15, alpha: 5 } });
  const exported = await engine.call('GET', `/campaigns/${id}/export`);
  const elsewhere = openTestEngine();
  expect(elsewhere.state((await elsewhere.call('POST', '/import', exported)).campaign)).toEqual(after);

  // Consent is asked for the latest brief alone, and a fork could go back to this one.
  exported.entries[0].event.problem.evaluator = { command: ['unseen'] };
  await expect(elsewhere.call('POST', '/import', exported)).rejects.toThrow('evaluator has to stay');
});

test('narrower bounds leave the designs as they were, and a changed budget is the whole campaign’s', async () => {
  const engine = openTestEngine();
  const id = await engine.create(lookedUp({ initial: 6, iterations: 1 }), RANDOM);
  const ended = await engine.answer(id);
  const { shape, points } = ended.problem;
  const after = await engine.act(id, 'brief', {
    problem: {
      ...ended.problem,
      shape: { ...shape, m: { min: 1, max: 2, step: 1 } },
      points: [{ ...points[0], alpha: { ...points[0].alpha, max: 6 } }],
      budget: { initial: 6, iterations: 3 },
    },
  });
  expect(designsOf(after)).toEqual(designsOf(ended));
  expect(after.observations.map(({ outcome }) => outcome.status)).toEqual(
    designsOf(ended).map(({ m, alpha }) => (m <= 2 && alpha <= 6 ? 'feasible' : 'infeasible')),
  );
  expect([nextStep(ended), nextStep(after), plannedDesigns(after)]).toEqual(['finished', 'review', 9]);
});

test('a fork from before a digit was freed takes no result of another shape', async () => {
  const engine = openTestEngine();
  const free = lookedUp({ initial: 3, iterations: 6 });
  const id = await engine.create({ ...free, shape: { ...free.shape, t: 12 } }, RANDOM);
  const fixed = engine.state(id);
  const freed = await engine.act(id, 'brief', { problem: free });
  expect([designsOf(freed).map(({ t }) => t), objectives(freed)]).toEqual([[12, 12, 12], objectives(fixed)]);
  await engine.answer(id, { design: { m: 6, p: 4, t: 9, alpha: 5 } });
  await engine.answer(id, { design: { m: 5, p: 4, t: 12, alpha: 5 } });
  const { campaign } = await engine.call('POST', `/campaigns/${id}/fork`, { seq: fixed.seq });
  expect(engine.state(campaign).reusable.map(({ design }) => design)).toEqual([{ m: 5, p: 4, alpha: 5 }]);
});

test('another job is refused with its cause and a way on', async () => {
  const engine = openTestEngine();
  const problem = lookedUp({ initial: 2, iterations: 0 });
  const id = await engine.create(problem, RANDOM);
  const refusals = [
    [{ shape: loadProblem('glider').shape, evaluator: 'xfoil' }, 'shape family cannot change'],
    [{ shape: { ...problem.shape, baseline: 'naca2412' }, evaluator: 'xfoil' }, 'baseline cannot change'],
    [{ shape: { ...problem.shape, t: 12 } }, 't cannot be fixed at 12'],
    [{ evaluator: 'manual' }, 'evaluator has to stay "pool"'],
  ] as const;
  for (const [change, cause] of refusals) {
    const refused = engine.act(id, 'brief', { problem: { ...problem, ...change } });
    await expect(refused).rejects.toThrow(new RegExp(`${cause}.*--from`, 's'));
  }
  const elsewhere = { ...problem, points: [{ ...problem.points[0], re: 2e5 }] };
  await expect(engine.act(id, 'brief', { problem: elsewhere })).rejects.toThrow('can be looked up');
  expect(briefOf(engine.state(id))).toEqual(problem);
});

test('Claude advises on the new brief', async () => {
  const engine = await engineWithClaude();
  const id = await engine.create(lookedUp(), { init: 'random' });
  const asked = engine.claude.requests.length;
  const after = await engine.act(id, 'brief', { problem: thick(engine.state(id).problem) });
  const updates = engine.claude.requests.filter(({ purpose }) => purpose === 'update');
  expect(engine.claude.requests.length).toBeGreaterThan(asked);
  expect(updates.map(({ body }) => /Thickness: at least 15/.test(JSON.stringify(body)))).toEqual([
    false,
    true,
  ]);
  expect([after.rounds.length, after.rounds[0].advice?.advisor]).toEqual([1, 'claude']);
});

test('Claude goes on where the new brief has lost an axis of the last region, and left gaps among the designs', async () => {
  const engine = await engineWithClaude();
  const free = lookedUp();
  const id = await engine.create(free, { init: 'random' });
  await engine.answer(id, { region: { alpha: { min: 4, max: 6 } } });
  const problem = { ...free, points: [{ ...free.points[0], alpha: 5 }] };
  const after = await engine.act(id, 'brief', { problem });
  expect([after.pause, nextStep(after), openRound(after)?.advice.advisor]).toEqual([
    null,
    'review',
    'claude',
  ]);
});
