import { mean, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { trainingDataOf } from '../../src-main/optimizer/model/training-data.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import type { Prior } from '../../src-main/optimizer/prior/contract.ts';
import { SearchSpace } from '../../src-main/optimizer/search-space.ts';
import { measureShape } from '../../src-shared/airfoil/features.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { bowl, cstProblem, FREE, nacaProblem, type Physics, World } from './world.ts';

const PEAK = 125;
const liftToDrag = (design: Design) => 1 / Number(bowl(design)?.cd);

/** A confident prior that reads the NACA digits off the shape and believes in some physics. */
function priorFrom(physics: Physics): Prior {
  return {
    version: 'test',
    predict(surfaces, [{ value: alpha }]) {
      const { camber, camberPosition, thickness } = measureShape(surfaces);
      const cd = Number(physics({ m: 100 * camber, p: 10 * camberPosition, t: 100 * thickness, alpha })?.cd);
      const spread = { alpha: 0, cl: 0.01, logCd: 0.02, cm: 0.003 };
      return [
        {
          alpha,
          cl: 1,
          logCd: Math.log(cd),
          cm: 0,
          transitionTop: 1,
          transitionBottom: 1,
          spread,
          convergence: 1,
        },
      ];
    },
  };
}

describe('auto', () => {
  it('starts at the optimum of a prior that is right', () => {
    const world = new World(nacaProblem(), {}, bowl, createOptimizer(priorFrom(bowl))).start(1);
    expect(world.best.outcome.objective).toBeCloseTo(PEAK);
  });

  it.each(range(3))('drops a prior that is wrong, and still finds the optimum, with seed %i', (seed) => {
    const wrong = priorFrom(({ m, p, t, alpha }) => ({
      cd: 0.01 * Math.exp(Math.sin(2 * m + 3 * p + 5 * t + 7 * alpha)),
    }));
    const world = new World(nacaProblem(), { seed }, bowl, createOptimizer(wrong)).start().iterate(25);
    expect(world.fit().outputs.logCd.onPrior).toBe(false);
    expect(world.best.outcome.objective).toBeGreaterThan(0.98 * PEAK);
  });

  // This one still tells where the optimum is, so the model may as well keep it.
  it('finds the optimum under a prior that is upside down', () => {
    const wrong = priorFrom((design) => ({ cd: 1e-4 / Number(bowl(design)?.cd) }));
    const world = new World(nacaProblem(), {}, bowl, createOptimizer(wrong)).start().iterate(25);
    expect(world.best.outcome.objective).toBeGreaterThan(0.98 * PEAK);
  });

  it.each([{ prior: false }, { strategy: 'cycle-3' }])('never asks the prior under %o', (method) => {
    const unasked = priorFrom(() => expect.unreachable());
    const world = new World(nacaProblem(), method, bowl, createOptimizer(unasked)).start().iterate(2);
    expect(world.optimizer.survey(world.known, world.fit()).usesPrior).toBe(false);
  });

  it('learns where an aerodynamic limit lies', () => {
    const points = [{ alpha: { min: 5, max: 8, step: 0.5 }, re: 1e6, cm: { min: -0.06 } }];
    const world = new World(nacaProblem({ points }), { prior: false }).start().iterate(20);
    const broken = world.known.observations.slice(5).filter(({ outcome }) => outcome.status === 'infeasible');
    expect(world.best.design.m).toBe(2);
    expect(world.best.outcome.objective).toBeGreaterThan(0.97 * liftToDrag({ m: 2, p: 4, t: 11, alpha: 6 }));
    expect(broken.length).toBeLessThan(5);
  });

  it('learns where the solver fails', () => {
    const world = new World(nacaProblem(), { prior: false }, (design) =>
      design.t < 13 ? null : bowl(design),
    ).start(40);
    const chanceAt = (t: number) =>
      mean(
        world.shortlist({ advised: null, binding: { t: { min: t, max: t } } }).candidates,
        (each) => each.feasibility,
      );
    expect(chanceAt(9)).toBeLessThan(0.5);
    expect(chanceAt(17)).toBeGreaterThan(0.75);
  });

  it('searches a grid of a hundred million designs', () => {
    const fine = (min: number, max: number) => ({ min, max, step: (max - min) / 100 });
    const shape = { family: 'naca4', m: fine(1, 6), p: fine(1, 7), t: fine(8, 18) } as const;
    const problem = nacaProblem({ shape, points: [{ alpha: fine(5, 8), re: 1e6 }] });
    expect(new World(problem, { prior: false }).start().iterate(25).best.outcome.objective).toBeGreaterThan(
      0.98 * PEAK,
    );
  });

  it('closes in on a limit in 17 variables without crossing it', () => {
    const problem = cstProblem();
    const space = designSpace(problem);
    const physics: Physics = (design) => {
      const { thickness, camber } = space.measure(design);
      return { cd: 0.001 * thickness * Math.exp((camber - 3) ** 2 / 10) };
    };
    const world = new World(problem, { prior: false }, physics).start().iterate(30);
    expect(world.known.observations.every(({ design }) => space.admits(design))).toBe(true);
    expect(world.best.outcome.objective).toBeGreaterThan(98);
  });

  it('spreads a batch more widely than the next best designs lie', () => {
    const gap = (batchSize: number) =>
      mean(range(8), (seed) => {
        const world = new World(nacaProblem(), { prior: false, batchSize, seed }).start();
        const [{ design: first }, { design: second }] = world.shortlist().candidates;
        return Math.hypot(...Object.keys(first).map((name) => first[name] - second[name]));
      });
    expect(gap(4)).toBeGreaterThan(1.3 * Number(gap(1)));
  });

  it('proposes no practical repeats around an optimum that the prior has pinned down', () => {
    const shape = { family: 'naca4', m: { min: 0, max: 3 }, p: 4, t: { min: 12, max: 15 } } as const;
    const problem = nacaProblem({ shape, points: [{ alpha: 6, re: 3e5 }] });
    const physics: Physics = (design) => bowl({ p: 4, alpha: 6, ...design });
    const world = new World(problem, {}, physics, createOptimizer(priorFrom(bowl))).start().iterate(10);
    const designs = world.known.observations.map(({ design }) => design);
    const closest = (count: number) =>
      Math.min(
        ...designs
          .slice(0, count)
          .flatMap((a, at) => designs.slice(0, at).map((b) => Math.hypot(a.m - b.m, a.t - b.t))),
      );
    expect(world.best.design).toEqual({ m: 3, t: 12 });
    expect(closest(5)).toBeGreaterThan(0.3);
    expect(closest(15)).toBeGreaterThan(0.08);
  });

  it('learns from results beyond the bounds and between the steps, but never looks or proposes there', () => {
    const world = new World(nacaProblem(), { prior: false });
    const space = designSpace(world.known.problem);
    for (const m of [0, 2.5, 4.5, 7]) for (const t of [6, 11.5, 20]) world.solve({ m, p: 4, t, alpha: 6 });
    expect(world.known.best).toBeNull();
    const { focus } = trainingDataOf(world.known, new SearchSpace(world.known.problem, expect.unreachable));
    expect(space.holds(focus.design)).toBe(true);

    const reference = { m: 4, p: 4, t: 11, alpha: 6 };
    const { x, y, mean } = world.optimizer.slice(world.known, world.fit(), { x: 'm', y: 't', reference });
    expect(Number(mean[y.indexOf(11)][x.indexOf(4)]) / PEAK).toBeCloseTo(1, 1);
    const { candidates } = world.shortlist();
    expect(candidates.filter(({ design }) => space.holds(design))).toHaveLength(16);
  });
});

describe("an advisor's record", () => {
  function recordAfter(predict: (design: Design) => number, region: { m: { min: number; max: number } }) {
    const world = new World(nacaProblem(), { prior: false, advisor: 'claude' }).start();
    world.iterate(8, () => {
      world.known.pastAdvice.push({ iteration: world.known.iteration, region });
      const shortlist = world.shortlist({ advised: region, binding: null });
      const predictions = shortlist.candidates.map(({ design }) => ({ mean: predict(design), sd: 1 }));
      return world.optimizer.blend(world.known, world.fit(), shortlist, predictions);
    });
    return world.shortlist().record;
  }

  it('gives weight to advice that proves right', () => {
    const record = recordAfter(liftToDrag, { m: { min: 3, max: 5 } });
    expect(record).toMatchObject({ predictionsJudged: 8, advisorError: expect.closeTo(0) });
    expect(record?.predictionWeight).toBeGreaterThan(0.65);
    expect(record?.regionWeight).toBeGreaterThan(0.4);
  });

  it('takes it from advice that proves wrong', () => {
    const record = recordAfter((design) => 220 - liftToDrag(design), { m: { min: 1, max: 1 } });
    expect(record?.predictionWeight).toBeLessThan(0.1);
    expect(record?.regionWeight).toBeLessThan(0.2);
  });

  it('is not kept for the built-in advisor, whose region does not steer', () => {
    for (const seed of range(3)) {
      const world = new World(nacaProblem(), { prior: false, seed }).start();
      const steered = world.shortlist({ advised: { m: { min: 1, max: 1 } }, binding: null });
      expect(steered).toEqual({ ...world.shortlist(FREE), record: null });
    }
  });
});
