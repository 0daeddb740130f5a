import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { campaign } from '../../bench/optimizer/campaigns.ts';
import { drawnJob } from '../../bench/optimizer/drawn-jobs.ts';
import { quickEvaluator } from '../../bench/optimizer/quick-evaluator.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { acquisitionOf } from '../../src-main/optimizer/acquisition.ts';
import { climbOf } from '../../src-main/optimizer/climb.ts';
import { squaredDistance } from '../../src-main/optimizer/design-vector.ts';
import { logChancePositive } from '../../src-main/optimizer/gp/normal.ts';
import { fitOf } from '../../src-main/optimizer/model/fit.ts';
import { trainingDataOf } from '../../src-main/optimizer/model/training-data.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { SearchSpace } from '../../src-main/optimizer/search-space.ts';
import { curvatureCounts } from '../../src-shared/airfoil/bending.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import { addScaled, norm } from '../../src-shared/numerics/vector.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { cstProblem, FREE, nacaProblem, World } from './world.ts';

const shape = { family: 'cst', baseline: 'naca2410', order: 5 } as const;
const BAND = { cl: { from: 0.3, to: 0.8 }, re: 5e5 };
const fixtureJob = (name: string) => loadProblem(`test/fixtures/jobs/${name}.yaml`);

async function run(job: Problem, iterations: number, method = {}) {
  const problem = { ...job, budget: { initial: 3, iterations } };
  return (await campaign({ problem, method, evaluator: quickEvaluator(problem) })).state;
}

function untrained(problem: Problem) {
  const data = trainingDataOf(new World(problem, {}).known, new SearchSpace(problem, bundledPrior));
  return { acquisition: acquisitionOf(data, fitOf(data)), space: data.space };
}

test('a band has a column for each sample, and the stall has one', () => {
  const points = [{ ...BAND, stallMargin: { min: 3 } }];
  const { columns } = untrained(cstProblem({ shape, points, objective: 'min-drag' })).acquisition.model;
  const samplesOf = (name: string) =>
    columns.flatMap(({ output, sample }) => (output === name ? sample : []));
  expect(['cd', 'alpha', 'stallAlpha'].map(samplesOf)).toEqual([range(9), range(9), [0]]);
});

test('errors along a band neither average out nor multiply the risk', () => {
  const points = [{ ...BAND, cm: { min: -0.05 } }];
  const { acquisition, space } = untrained(cstProblem({ shape, points, objective: 'min-absolute-drag' }));
  const drags = acquisition.model.posterior([space.home])[0].slice(0, 9);
  const independent = Math.hypot(...drags.map(({ mean, sd }) => sd * Math.exp(mean))) / 9;
  const { objective, slacks } = acquisition.beliefAt(space.home);
  expect(objective.sd).toBeGreaterThan(1.7 * independent);

  const even = slacks.map((slack) => ({ ...slack, mean: slack.sd }));
  const samplesWorth = acquisition.objective.logChanceOfAll(even) / logChancePositive(even[0]);
  expect(samplesWorth).toBeGreaterThan(1);
  expect(samplesWorth).toBeLessThan(7);
});

test("a free form's climb has the slopes of its value and of its limits", () => {
  const points = [{ ...BAND, clMax: { min: 1.4 } }];
  const { acquisition, space } = untrained(cstProblem({ shape, points, objective: 'min-absolute-drag' }));
  const [climb, x] = [climbOf(acquisition), space.home];
  const found = [climb.gradient(x), ...(climb.limits?.(x).gradients() ?? [])];
  const differenced = x.gradients((near) => [climb.value(near), ...(climb.limits?.(near).values ?? [])]);
  expect(found).toHaveLength(2);
  for (const [row, expected] of differenced.entries())
    expect(norm(addScaled(found[row], -1, expected)) / norm(expected)).toBeLessThan(0.03);
});

test('weights that nearly cancel are nearer than as large a change that does not', () => {
  const { space } = untrained(cstProblem());
  const moved = (...changes: number[]) => {
    const design = { ...space.home.design };
    for (const [place, change] of changes.entries()) design[`upper${place + 4}`] += change;
    return squaredDistance(space.nearest(design), space.home);
  };
  expect(moved(0.01, -0.02, 0.01)).toBeLessThan(moved(0.01, 0.02, 0.01) / 4);
});

test('a baseline that cannot reach the lifts is left behind by the first design', () => {
  const problem = fixtureJob('lifter');
  const [world, space] = [new World(problem, {}), designSpace(problem)];
  const [first] = world.optimizer.starts(world.known, 1);
  const at = (design: typeof first) =>
    bundledPrior().predict(space.surfaces(design), space.conditions(design))[0];
  expect(at(space.home).convergence).toBeLessThan(0.01);
  expect(at(first).convergence).toBeGreaterThan(0.7);
  expect(Math.exp(at(first).logCd)).toBeLessThan(0.0125);
  expect(space.roughness(first).value).toBeLessThan(3);
});

test('a reflex is found from a section with none, just inside the limit on the moment', async () => {
  const best = bestOf(await run(fixtureJob('plank'), 4));
  expect(best?.outcome.status).toBe('feasible');
  const moment = best?.outcome.margins.find(({ label }) => label === 'CM');
  expect(moment?.value).toBeLessThan(0.018);
});

test('a job of targets ends early, with all of them met', async () => {
  const points = [
    { cl: 0.3, re: 5e5, target: { cd: 0.0058 } },
    { cl: 0.9, re: 5e5, target: { liftToDrag: 98 } },
  ];
  const state = await run(cstProblem({ shape, points, objective: 'min-drag' }), 20);
  expect(bestOf(state)?.outcome.objective).toBe(1);
  expect(state.observations.length).toBeLessThan(12);
});

test('limits that conflict are missed by ever less', async () => {
  const points = [{ cl: 0.5, re: 5e5, cd: { max: 0.004 } }];
  const state = await run(cstProblem({ shape, points, objective: 'max-thickness' }), 8, { init: 'lhs' });
  const drags = state.observations.map(({ evaluation }) => Number(Reflect.get(evaluation.points[0], 'cd')));
  expect(bestOf(state)).toBeFalsy();
  const unlimited = cstProblem({ shape, points: [{ cl: 0.5, re: 5e5 }], objective: 'min-absolute-drag' });
  const least = Number(bestOf(await run(unlimited, 2))?.outcome.objective);
  expect(Math.min(...drags.slice(0, 3))).toBeGreaterThan(1.1 * least);
  // The evaluator errs by up to 2 % on each.
  expect(Math.min(...drags.slice(3))).toBeLessThan(1.05 * least);
});

test.each([{ strategy: 'gp-only' }, { prior: false }])('a band and a stall run under %o', async (method) => {
  const points = [{ ...BAND, clMax: { min: 1.1 } }];
  const state = await run(cstProblem({ shape, points, objective: 'min-drag' }), 3, method);
  expect(state.observations).toHaveLength(6);
  expect(bestOf(state)?.outcome.objective).toBeLessThan(1.05);
});

test.each([41, 104])(
  'the solve of blade %i, whose curvature dips behind the nose, meets its limits',
  async (job) => {
    const problem = { ...drawnJob(job), budget: { initial: 1, iterations: 0 } };
    const { state } = await campaign({ problem, method: {}, evaluator: quickEvaluator(problem) });
    const [{ outcome }] = state.observations;
    // The evaluator errs by up to 2 %, and the baseline misses by over 12.
    expect(Math.min(...outcome.margins.map(({ slack }) => slack))).toBeGreaterThan(-0.03);
  },
);

test('a whole solve takes the ripples that pay, within their limit', () => {
  const ripplesUnder = (most: number) => {
    const problem = drawnJob(6);
    problem.constraints.ripples = { upper: most, lower: most };
    const world = new World(problem, {});
    const { ripples } = curvatureCounts(
      designSpace(problem).section(world.optimizer.starts(world.known, 1)[0]),
    );
    return Math.max(ripples.upper, ripples.lower);
  };
  expect(ripplesUnder(0)).toBe(0);
  expect(ripplesUnder(3)).toBeGreaterThan(1);
});

test("a free form's options are few, distinct and mostly expected to meet the limits", async () => {
  const state = await run(drawnJob(0), 2);
  const [known, optimizer] = [knowledgeOf(state), createOptimizer()];
  const { candidates, isSpent } = optimizer.shortlist(known, optimizer.fit(known), FREE);
  const space = new SearchSpace(known.problem, bundledPrior);
  const [first, ...others] = candidates.map(({ design }) => space.exactly(design));
  expect(others.length).toBeGreaterThanOrEqual(2);
  expect(others.length).toBeLessThanOrEqual(4);
  for (const x of others) expect(Math.sqrt(squaredDistance(x, first))).toBeGreaterThan(0.05);
  expect(candidates.filter(({ feasibility }) => feasibility > 0.25).length).toBeGreaterThan(
    candidates.length / 2,
  );
  expect(isSpent).toBeUndefined();
});

test('a search that has stopped gaining says so', () => {
  const world = new World(nacaProblem(), { prior: false }).start().iterate(4);
  expect(world.shortlist().isSpent).toBeUndefined();
  expect(world.iterate(36).shortlist().isSpent).toBe(true);
});

test("a free form's search stays by the prior's optimum when that fails", () => {
  const world = new World(cstProblem({ points: [{ cl: 0.6, re: 5e5 }] }), {}, () => null);
  const space = new SearchSpace(world.known.problem, bundledPrior);
  const [first, second] = world
    .start(1)
    .start(1)
    .known.observations.map(({ design }) => space.exactly(design));
  expect(Math.sqrt(squaredDistance(first, second))).toBeGreaterThan(0.05);
  expect(Math.sqrt(squaredDistance(first, second))).toBeLessThan(0.7);
});
