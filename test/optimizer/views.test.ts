import { sum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { fitSchema, shortlistSchema } from '../../src-shared/campaign/forecast.ts';
import { regionTest } from '../../src-shared/problem/region.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { cstProblem, FREE, nacaProblem, World } from './world.ts';

describe('the views of a surrogate', () => {
  const world = new World(nacaProblem(), { prior: false }).start(60);
  const { optimizer, known } = world;
  const fit = world.fit();

  it('survey the axes, and bound what promises most', () => {
    const { region, mostPromising, effects } = optimizer.survey(known, fit);
    expect(regionTest(designSpace(known.problem), region)(mostPromising?.design ?? {})).toBe(true);
    expect(sum(effects, ({ importance }) => importance)).toBeCloseTo(1);
    expect(effects.find(({ axis }) => axis === 'm')?.peak).toBe(4);
  });

  it('count the unseen designs in a region, and tell a hopeless one from a promising one', () => {
    const poor = optimizer.evidence(known, fit, { m: { min: 1, max: 1 } });
    const tried = known.observations.filter(({ design }) => design.m === 1).length;
    expect(poor).toMatchObject({ unseen: 539 - tried, share: 1 / 6, mostPromising: { inside: false } });
    expect(poor.improvementChance).toBeLessThan(0.05);
    expect(optimizer.evidence(known, fit, { m: { min: 3, max: 5 } }).improvementChance).toBeGreaterThan(0.8);
  });

  it('slice through the solved values', () => {
    const { design, outcome } = world.best;
    const { x, y, mean, sd } = optimizer.slice(known, fit, { x: 'm', y: 't', reference: design });
    const [row, column] = [y.indexOf(design.t), x.indexOf(design.m)];
    expect(mean[row][column]).toBeCloseTo(Number(outcome.objective), 0);
    expect(sd[row][column]).toBeLessThan(1);
  });

  it("give a free form's slice row by row as they give it whole", () => {
    const free = new World(cstProblem(), {}, () => null).start(0);
    const reference = designSpace(free.known.problem).home;
    const request = { x: 'thickness', y: 'camber', reference, cells: [3, 5] };
    const meanOf = (row) => free.optimizer.slice(free.known, fit, { ...request, row }).mean;
    expect([0, 1, 2, 3, 4].flatMap(meanOf)).toEqual(meanOf(undefined));
    expect(meanOf(undefined).flat().filter(Boolean).length).toBeGreaterThan(5);
  });

  it.each([
    ['auto', true, 0],
    ['auto', false, 0],
    ['auto', false, 3],
    ['cycle-3', false, 0],
    ['cycle-3', false, 3],
  ])(
    "are finite for %s (prior: %s) after %i failures and no result, on another's fit",
    (strategy, prior, failures) => {
      const bare = new World(cstProblem(), { strategy, prior }, () => null).start(failures);
      const request = { x: 'thickness', y: 'alpha', reference: designSpace(bare.known.problem).home };
      const slice = bare.optimizer.slice(bare.known, fit, request);
      const cells = [slice.mean, slice.sd, slice.improvement].flat(2).filter((cell) => cell !== null);
      expect(cells.length > 0 && cells.every(Number.isFinite)).toBe(true);
      expect(bare.optimizer.survey(bare.known, fit).effects.every(({ peak }) => Number.isFinite(peak))).toBe(
        true,
      );
      const shortlist = bare.optimizer.shortlist(bare.known, fitSchema.parse(bare.fit()), FREE);
      expect(strategy === 'auto' ? [3, 4, 5] : [16]).toContain(
        shortlistSchema.parse(shortlist).candidates.length,
      );
    },
  );
});
