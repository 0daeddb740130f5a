import { mean, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { Classifier } from '../../src-main/optimizer/gp/classifier.ts';
import { gaussian, randomStream } from '../../src-shared/random.ts';
import { bowl, nacaProblem, type Physics, World } from './world.ts';

const shape = { family: 'naca4', m: { min: 1, max: 6 }, p: 4, t: { min: 8, max: 18 } } as const;
const problem = nacaProblem({ shape, points: [{ alpha: 6, re: 1e6 }] });
const failingIf =
  (fails: (design: Record<string, number>) => boolean): Physics =>
  (design) =>
    fails(design) ? null : bowl({ p: 4, alpha: 6, ...design });

describe('the classifier', () => {
  it('agrees with Monte Carlo on the chance of success and on the evidence', () => {
    // With no bends the latent function is a line, of which many can be drawn.
    const kernel = {
      lengthScales: [1],
      signalVariance: 1e-9,
      trendVariance: 12,
      offsetVariance: 1,
      noiseVariance: 0.1,
    };
    const trials = [0.1, 0.35, 0.6, 0.9].map((x) => ({
      input: Float64Array.of(x),
      succeeded: x < 0.5,
      luck: 1,
    }));
    const random = randomStream('lines');
    const lines = range(40_000).map(() => {
      const [offset, slope] = [gaussian(random), Math.sqrt(12) * gaussian(random)];
      return (x: number) => offset + slope * (x - 0.5) + Math.sqrt(0.1) * gaussian(random) > 0;
    });
    const fitting = lines.filter((allows) =>
      trials.every(({ input, succeeded }) => allows(input[0]) === succeeded),
    );

    const classifier = new Classifier(trials, kernel);
    expect(Math.abs(classifier.logEvidence - Math.log(fitting.length / lines.length))).toBeLessThan(0.3);
    for (const x of [0.2, 0.45, 0.55, 0.8]) {
      const share = Number(mean(fitting, (allows) => Number(allows(x))));
      expect(Math.abs(classifier.chance(Float64Array.of(x)) - share)).toBeLessThan(0.04);
    }
  });
});

describe('a search where runs fail', () => {
  it.each([true, false])('closes in on the edge and loses few picks (prior: %s)', (prior) => {
    const worlds = range(2).map((seed) =>
      new World(
        problem,
        { prior, seed },
        failingIf(({ t }) => t < 14),
      )
        .start()
        .iterate(15),
    );
    const picks = worlds.flatMap(({ known }) => known.observations.slice(5));
    expect(mean(picks, ({ outcome }) => Number(outcome.status === 'failed'))).toBeLessThanOrEqual(1 / 3);
    for (const { best } of worlds) expect(best.design.t).toBeLessThan(15);
  });

  it('finds what solves when all the starts have failed', () => {
    const world = new World(
      problem,
      { prior: false },
      failingIf(({ m, t }) => m > 2.5 || t < 14),
    );
    for (const m of [3, 4, 5]) world.solve({ m, t: 2 * m + 3 });
    expect(world.iterate(5).known.best).not.toBeNull();
  });

  it('takes a lone failure among solved neighbours for bad luck', () => {
    const world = new World(
      problem,
      { prior: false },
      failingIf(({ m, t }) => m === 4 && t === 11),
    );
    for (const m of [2, 3.5, 4, 4.5, 6]) for (const t of [8, 10, 11, 12, 17]) world.solve({ m, t });
    const [{ design, feasibility }] = world.shortlist().candidates;
    expect(Math.abs(design.m - 4)).toBeLessThan(0.5);
    expect(feasibility).toBeGreaterThan(0.7);
  });

  it.each(range(4))("starts far from the prior's favourites too (seed %i)", (seed) => {
    const { observations } = new World(
      problem,
      { seed },
      failingIf(() => true),
    ).start().known;
    const [{ design: first }] = observations;
    const gaps = observations.map(({ design }) =>
      Math.hypot((design.m - first.m) / 5, (design.t - first.t) / 10),
    );
    expect(Math.max(...gaps)).toBeGreaterThan(0.6);
  });
});
