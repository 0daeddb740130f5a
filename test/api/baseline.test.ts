import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3-dsv';
import { expect, test } from 'vitest';
import { againstBaseline } from '../../src-shared/campaign/baseline.ts';
import { restingStatus } from '../../src-shared/campaign/progress.ts';
import { blankSheet } from '../../src-shared/formats/results-sheet.ts';
import { runCli } from '../support/app.ts';
import { openTestEngine } from '../support/engine.ts';
import { scratchFolder } from '../support/scratch.ts';

const ITSELF = {
  shape: { family: 'naca4', m: 1, p: 4, t: 11, baseline: 'naca1411', flap: { hinge: 0.7 } },
  points: [{ cl: 1, re: 5e5, flap: { min: 0, max: 12 } }],
  objective: 'min-drag',
  budget: { initial: 3, iterations: 3 },
};
const run = async (engine, problem, more = {}) => {
  const id = await engine.create(problem, { strategy: 'gp-only' }, more);
  return [id, await engine.act(id, 'resume', { unattended: 9 })];
};

test('a section with a free flap does not beat itself, in a fork either', async () => {
  const engine = openTestEngine();
  const [id, state] = await run(engine, ITSELF);
  expect(state.baselineSettings.flap).toBeGreaterThan(3);
  expect(againstBaseline(state).gain).toBeLessThan(0.005);
  const { campaign } = await engine.call('POST', `/campaigns/${id}/fork`, { seq: 1 });
  expect(engine.state(campaign).baselineSettings).toEqual(state.baselineSettings);
});

test('a steep but steady rise in drag does not bar a design from the flap that its baseline takes', async () => {
  const shape = { family: 'naca4', m: 2, p: 4, t: 10, baseline: 'naca2410', flap: { hinge: 0.75 } };
  const points = [{ cl: 1.1, re: 3e5, flap: { min: 8, max: 10, step: 1 } }];
  const budget = { initial: 3, iterations: 0 };
  const [, state] = await run(openTestEngine(), { ...ITSELF, shape, points, budget });
  expect(againstBaseline(state).gain).toBeCloseTo(0, 2);
});

test('a baseline with no value for a limit pauses for its own cause, and the command advises another brief', async () => {
  const folder = scratchFolder();
  const file = join(folder, 'job.yaml');
  writeFileSync(
    file,
    JSON.stringify({
      ...ITSELF,
      name: 'Stalled',
      points: [{ cl: 2.4, re: 1e6, flap: 0, cm: { min: 'baseline' } }],
      shape: { ...ITSELF.shape, t: { min: 9, max: 12 } },
    }),
  );
  const { stdout, stderr, exitCode } = await runCli(['run', file, '--json'], { FOILWRIGHT_HOME: folder });
  expect([exitCode, JSON.parse(stdout).pause.cause]).toEqual([1, 'baseline']);
  expect(stderr.match(/resume .*/g)).toEqual([expect.stringMatching(/ --problem FILE$/)]);
});

test('a baseline that cannot reach the point is left behind, and drag is taken as it is', async () => {
  const engine = openTestEngine();
  const shape = { family: 'naca4', m: { min: 5, max: 7 }, p: 4, t: 12, baseline: 'naca0006' };
  const problem = { ...ITSELF, shape, points: [{ cl: 1.3, re: 5e5 }], budget: { initial: 2, iterations: 0 } };
  const [id, state] = await run(engine, problem);
  const { outcome, evaluation } = state.observations[state.best];
  expect(state.problem.objective).toBe('min-absolute-drag');
  expect(outcome.objective).toBeCloseTo(evaluation.points[0].cd, 3);
  expect(againstBaseline(state).words).toBe(
    'The baseline has no confirmed result at point 1, so no gain is known.',
  );
  const { campaign } = await engine.call('POST', `/campaigns/${id}/fork`, { seq: 1 });
  expect(engine.state(campaign).problem).toEqual(state.problem);
});

test('a job of targets alone finishes as soon as they are met', async () => {
  const shape = { family: 'naca4', m: { min: 0, max: 6 }, p: 4, t: 12 };
  const points = [{ cl: 1, re: 5e5, target: { liftToDrag: 95 } }];
  const [, state] = await run(openTestEngine(), {
    ...ITSELF,
    shape,
    points,
    budget: { initial: 3, iterations: 9 },
  });
  expect([restingStatus(state), state.observations[state.best].outcome.objective]).toEqual(['finished', 1]);
  expect(state.remaining).toBeGreaterThan(5);
});

test('targets that the baseline already meets are said to leave nothing to gain', async () => {
  const shape = { ...ITSELF.shape, flap: undefined, t: { min: 9, max: 14 } };
  const points = [{ cl: 0.5, re: 5e5, target: { cd: 0.07 } }];
  const [, state] = await run(openTestEngine(), { ...ITSELF, shape, points, budget: { initial: 1 } });
  expect(againstBaseline(state).words).toContain('The baseline already meets every target');
});

test('the baseline takes its best angle within the limits', async () => {
  const points = [{ alpha: { min: 0, max: 16, step: 1 }, re: 5e5, cd: { max: 0.01 } }];
  const shape = { ...ITSELF.shape, flap: undefined };
  const problem = { ...ITSELF, shape, points, objective: 'max-lift', budget: { initial: 17, iterations: 0 } };
  const [, state] = await run(openTestEngine(), problem);
  expect(state.baselineSettings).toEqual(state.observations[state.best].design);
  expect(againstBaseline(state)).toMatchObject({
    beaten: false,
    words: expect.stringContaining('level with it'),
  });
});

test('a tunnel is told where to set the flap, and may measure a baseline that it need not', async () => {
  const engine = openTestEngine();
  const problem = {
    ...ITSELF,
    objective: 'max-lift-to-drag',
    evaluator: 'manual',
    budget: { initial: 1, iterations: 0 },
  };
  const id = await engine.create(problem);
  const [, baselineRow] = csvParse(blankSheet(engine.state(id)));
  expect([baselineRow.design, Number(baselineRow.flap) > 3]).toEqual(['baseline', true]);

  const enter = (subject, cd) =>
    engine.act(id, 'result', { subject, points: [{ status: 'confirmed', alpha: 4, cl: 1, cd, cm: -0.1 }] });
  const finished = await enter(0, 0.0125);
  expect([restingStatus(finished), againstBaseline(finished).words]).toEqual([
    'finished',
    'The baseline is not measured, so no gain is known.',
  ]);
  expect(againstBaseline(await enter('baseline', 0.01))).toMatchObject({
    baseline: 100,
    gain: -0.2,
    beaten: false,
  });
});

test('the command, its JSON and the report say when nothing beat the baseline', async () => {
  const env = { FOILWRIGHT_HOME: scratchFolder() };
  const [problem, report] = ['thick.yaml', 'report.html'].map((name) => join(env.FOILWRIGHT_HOME, name));
  writeFileSync(
    problem,
    `name: Thick
shape: {family: naca4, m: 2, p: 4, t: {min: 20, max: 24}, baseline: naca2409}
points: [{cl: 0.4, re: 1e6}]
objective: max-lift-to-drag
budget: {initial: 2, iterations: 0}`,
  );
  const words = /Nothing beat the baseline, which has L\/D [\d.]+: the best is [\d.]+ % worse/;
  expect((await runCli(['run', problem], env)).stdout).toMatch(words);
  const { baseline, best } = JSON.parse(
    (await runCli(['resume', 'Thick', '--extend', '1', '--json'], env)).stdout,
  );
  expect(baseline).toMatchObject({ objective: baseline.points[0].cl / baseline.points[0].cd, beaten: false });
  expect(baseline.objective).toBeGreaterThan(best.objective);
  await runCli(['report', 'Thick', '--out', report], env);
  expect(readFileSync(report, 'utf8')).toMatch(words);
  expect(readFileSync(report, 'utf8')).toContain('2 starts, then 1 design');
});
