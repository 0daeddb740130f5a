import { expect, test } from 'vitest';
import { takeResults } from '../../src-main/campaign/results.ts';
import { bestTrim } from '../../src-main/campaign/trim.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { describeNearest } from '../../src-shared/campaign/nearest.ts';
import { fileReply } from '../../src-shared/evaluation.ts';
import { scalesWithBaseline } from '../../src-shared/problem/objective.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { problemWith } from '../shapes/problems.ts';
import { openTestEngine } from '../support/engine.ts';

const shape = { family: 'naca4', m: 2, p: 4, t: { min: 8, max: 16 }, baseline: 'naca2412' };
const point = { cl: 0.5, re: 5e5 };
const jobWith = (settings, more = {}) =>
  problemWith({ shape, points: [{ ...point, ...settings }], objective: 'min-drag', ...more });
const reading = (more = {}) => ({ status: 'confirmed', alpha: 2, cl: 0.5, cd: 0.008, cm: -0.05, ...more });
const logged = (problem, result) =>
  fileReply({ source: 'xfoil', solverRuns: 0, points: [result] }, designSpace(problem).conditions({ t: 12 }));
const folded = (problem, ...events) =>
  fold(
    [{ type: 'created', problem, method: {}, priorVersion: null }, ...events].map((event, place) => ({
      seq: place + 1,
      at: '',
      event,
    })),
  );

test.each([
  [{ objective: 'max-lift-to-drag' }, true],
  [{ target: { cd: 'baseline' } }, true],
  [{ target: { cd: 0.006 } }, false],
  [{ target: { cd: 0.006 }, cm: 'baseline' }, false],
])('whether the score of %o is on the scale of its baseline', (settings, scales) => {
  expect(scalesWithBaseline(jobWith(settings))).toBe(scales);
});

test('drag is no longer called relative once the baseline, solved again, has no result', () => {
  const problem = jobWith({});
  const solved = { type: 'baseline-evaluated', evaluation: logged(problem, reading()) };
  const evaluation = logged(problem, { status: 'failed', cause: 'No convergence' });
  const lost = { type: 'result-corrected', subject: 'baseline', evaluation };
  expect(folded(problem, solved).problem.objective).toBe('min-drag');
  expect(folded(problem, solved, lost).problem.objective).toBe('min-absolute-drag');
});

test('how near an earlier result comes depends on its shape too', () => {
  const problem = jobWith(
    { cm: { min: -0.05 } },
    { objective: 'min-absolute-drag', evaluator: 'manual', constraints: { thickness: { min: 0.14 } } },
  );
  const results = [
    { design: { t: 8 }, evaluation: logged(problem, reading({ cm: -0.0501 })) },
    { design: { t: 15 }, evaluation: logged(problem, reading({ cm: -0.052 })) },
    { design: { t: 13.9 }, evaluation: logged(problem, reading()) },
  ];
  const nearestAmong = (count) =>
    describeNearest(folded(problem, { type: 'results-imported', results: results.slice(0, count) }));
  expect(nearestAmong(2)).toMatch(/^#2 comes nearest/);
  expect(nearestAmong(3)).toMatch(/^#3 comes nearest.* thickness from 14 /);
});

test('a row that differs only in the greatest lift is not taken for the same result', async () => {
  const engine = openTestEngine();
  const id = await engine.create(
    jobWith(
      { clMax: { min: 1.2 } },
      { objective: 'min-absolute-drag', evaluator: 'manual', budget: { initial: 1, iterations: 0 } },
    ),
  );
  const state = await engine.act(id, 'result', {
    subject: 0,
    points: [reading({ clMax: 1.3 })],
    vouched: true,
  });
  const [{ design }] = state.observations;
  const take = (clMax) =>
    takeResults(engine.services.library.read(id), [{ design, points: [reading({ clMax })], vouched: true }]);
  expect(take(1.3).known).toBe(1);
  expect(() => take(1.1)).toThrow('another result than it has');
});

test.each([
  ['a target', [{ target: { cd: 'baseline' } }], 'min-drag', 4],
  ['a target on two sides', [{ target: { cm: 'baseline' } }], 'min-drag', 4],
  ['an objective of the shape', [{ cd: 'baseline' }], 'max-thickness', 4],
  ['a point that only carries a limit', [{ weight: 0, clMax: 'baseline' }, {}], 'min-drag', 12],
  ['a point that counts', [{ clMax: 'baseline' }], 'min-drag', 4],
])(
  "with %s, the baseline's flap is set as a design's would be",
  async (_, [first, ...others], objective, flap) => {
    const problem = problemWith({
      shape: { ...shape, flap: { hinge: 0.75 } },
      points: [{ ...first, flap: { min: -4, max: 12 } }, ...others].map((each) => ({ ...point, ...each })),
      objective,
    });
    const settings = await bestTrim(problem, async (trial) => {
      const [angle] = Object.values(trial);
      return reading({ cd: 0.008 + 1e-5 * (angle - 4) ** 2, clMax: 1.2 + 0.03 * angle });
    });
    expect(Object.values(settings)).toEqual([flap]);
  },
);

test("a command that leaves out the baseline's own value pauses the campaign, and is told why", async () => {
  const engine = openTestEngine();
  const command = [process.execPath, '-e', `console.log('${JSON.stringify(reading())}')`];
  const problem = jobWith({ clMax: 'baseline' }, { evaluator: { command } });
  const state = engine.state(await engine.create(problem, {}, { allowCommand: true }));
  expect([state.baseline, state.pause?.message]).toEqual([null, expect.stringContaining('gives no CLmax')]);
});
