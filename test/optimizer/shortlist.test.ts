import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { logExpectedImprovement } from '../../src-main/optimizer/gp/normal.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { regionTest } from '../../src-shared/problem/region.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { bowl, cstProblem, FREE, nacaProblem, World } from './world.ts';

const STRATEGIES = ['auto', 'gp-only', 'gp-led', 'llm-led', 'cycle-1'];
const CORNER = { m: { min: 1, max: 1 }, t: { min: 17, max: 18 }, alpha: { min: 5, max: 8, only: [7, 8] } };
const byAlpha = ({ alpha }: Record<string, number>) => ({ cl: 0.2 + 0.1 * alpha });

describe("the paper's shortlists", () => {
  it.each([
    ['gp-led', 3, 16, 0],
    ['llm-led', 3, 8, 8],
    ['cycle-3', 2, 8, 8],
    ['cycle-3', 6, 0, 16],
    ['cycle-1', 1, 0, 16],
  ])('%s at iteration %i takes %i by EI and %i from the region', (strategy, iteration, byEi, drawn) => {
    const world = new World(nacaProblem(), { strategy }).start(30);
    world.known.iteration = iteration;
    const { candidates, fellBack } = world.shortlist({ advised: CORNER, binding: null });
    const fromRegion = candidates.filter(({ origin }) => origin === 'region').map(({ design }) => design);
    expect([candidates.length - fromRegion.length, fromRegion.length, fellBack]).toEqual([
      byEi,
      drawn,
      false,
    ]);
    expect(fromRegion.every(regionTest(designSpace(world.known.problem), CORNER))).toBe(true);
  });

  it('take what a small region has, and fall back to EI when it has nothing', () => {
    const world = new World(nacaProblem(), { strategy: 'cycle-1', shortlistSize: 6 }).start();
    const advised = { ...CORNER, p: { min: 1, max: 1 } };
    const few = world.shortlist({ advised, binding: null });
    expect(few.candidates).toHaveLength(4);
    for (const { design } of few.candidates) world.solve(design);
    const none = world.shortlist({ advised, binding: null });
    expect(none.fellBack).toBe(true);
    expect(none.candidates.map(({ origin }) => origin)).toEqual(Array(6).fill('ei'));
  });

  it('blend linearly, and rank by the EI of the blend', () => {
    const world = new World(nacaProblem(), { strategy: 'gp-led', blendWeight: 0.25 }).start();
    const shortlist = world.shortlist();
    const predictions = shortlist.candidates.map((_, index) => ({ mean: index === 9 ? 400 : 50, sd: 4 }));
    const [first] = world.optimizer.blend(world.known, world.fit(), shortlist, predictions).candidates;
    const { design, surrogate } = shortlist.candidates[9];
    const blended = { mean: 100 + 0.75 * surrogate.mean, sd: 1 + 0.75 * surrogate.sd };
    expect(first).toMatchObject({ design, blended });
    const gain = blended.mean - Number(world.best.outcome.objective);
    expect(first.improvement).toBeCloseTo(
      Math.exp(logExpectedImprovement({ mean: gain, sd: blended.sd })),
      9,
    );
  });
});

describe("an expert's region", () => {
  it('binds every strategy, whatever the advisor says', async () => {
    const bounds = (min: number, max: number) =>
      fc
        .tuple(fc.integer({ min, max }), fc.integer({ min, max }))
        .map(([a, b]) => ({ min: Math.min(a, b), max: Math.max(a, b) }));
    const regions = fc.record({ m: bounds(1, 6), p: bounds(1, 7), t: bounds(8, 18) });
    await fc.assert(
      fc.property(fc.constantFrom(...STRATEGIES), regions, (strategy, binding) => {
        const world = new World(nacaProblem(), { strategy, advisor: 'claude', batchSize: 2 }).start();
        const space = designSpace(world.known.problem);
        const designs = world.shortlist({ advised: CORNER, binding }).candidates.map(({ design }) => design);
        const all = [...designs, ...world.known.observations.map(({ design }) => design)];
        expect(designs.length).toBeGreaterThanOrEqual(2);
        expect(designs.every(regionTest(space, binding))).toBe(true);
        expect(new Set(all.map(space.key)).size).toBe(all.length);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it.each(STRATEGIES)('binds %s when it is narrow, on features, in 17 variables', (strategy) => {
    const world = new World(cstProblem(), { strategy, prior: false }, byAlpha).start();
    const space = designSpace(world.known.problem);
    const binding = { thickness: { min: 12, max: 12.05 }, camber: { min: 2.8, max: 2.85 } };
    const designs = world.shortlist({ advised: binding, binding }).candidates.map(({ design }) => design);
    expect(designs.length).toBeGreaterThanOrEqual(3);
    expect(designs.every(regionTest(space, binding)) && designs.every(space.admits)).toBe(true);
  });

  it.each(['auto', 'gp-only'])('is used up by %s, failures included, with no design twice', (strategy) => {
    const world = new World(nacaProblem(), { strategy }, (design) => (design.p % 2 ? null : bowl(design)));
    world.iterate(40, () => world.shortlist({ advised: null, binding: CORNER }));
    expect(new Set(world.known.observations.map(({ design }) => JSON.stringify(design))).size).toBe(28);
    expect(world.known.observations).toHaveLength(28);
  });

  it('leaves nothing when it contradicts a limit', () => {
    const world = new World(cstProblem(), { prior: false }, byAlpha).start();
    expect(world.shortlist({ advised: null, binding: { thickness: { min: 6, max: 7 } } }).candidates).toEqual(
      [],
    );
  });
});

describe('an answer', () => {
  it.each([
    ['a grid', nacaProblem(), bowl, { m: { min: 2, max: 3 } }],
    ['CST weights', cstProblem(), byAlpha, { camber: { min: 2, max: 2.5 } }],
  ])('on %s does not depend on what was asked before', (_, problem, physics, binding) => {
    const world = new World(problem, { init: 'random' }, physics).start().iterate(2);
    const { known, optimizer } = world;
    const fit = world.fit();
    optimizer.evidence(known, fit, { alpha: { min: 5, max: 6 } });
    optimizer.survey(known, fit);
    for (const steering of [{ advised: null, binding }, FREE]) {
      const fresh = createOptimizer().shortlist(structuredClone(known), structuredClone(fit), steering);
      expect(optimizer.shortlist(known, fit, steering)).toEqual(fresh);
    }
  });
});
