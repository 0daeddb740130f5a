import { describe, expect, it } from 'vitest';
import { SAMPLERS } from '../../src-shared/campaign/method.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { cstProblem, nacaProblem, World } from './world.ts';

function startsOf(world: World, count: number) {
  return world.optimizer.starts(world.known, count);
}

describe('starts', () => {
  const limited = nacaProblem({ constraints: { thickness: { min: 0.15 } } });

  it.each([...SAMPLERS, 'auto'] as const)('by %s are distinct and within the geometric limits', (init) => {
    for (const problem of [limited, cstProblem()]) {
      const space = designSpace(problem);
      const designs = startsOf(new World(problem, { init }), 10);
      expect(new Set(designs.map(space.key)).size).toBe(10);
      expect(designs.every(space.admits)).toBe(true);
    }
  });

  it('depend on the seed, but not on the rerun or the strategy, so that repeats pair', () => {
    const of = (method: object) => startsOf(new World(nacaProblem(), { init: 'random', ...method }), 5);
    expect(of({ seed: 3, rerun: 7, strategy: 'gp-only' })).toEqual(of({ seed: 3 }));
    expect(of({ seed: 4 })).not.toEqual(of({ seed: 3 }));
  });

  it('by Latin hypercube take each level once', () => {
    const designs = startsOf(new World(nacaProblem(), { init: 'lhs' }), 7);
    expect(designs.map(({ p }) => p).sort()).toEqual([1, 2, 3, 4, 5, 6, 7]);
  });

  it('end when the space does', () => {
    const shape = { family: 'naca4', m: 2, p: 4, t: { min: 8, max: 10, step: 1 } } as const;
    const tiny = nacaProblem({ shape, points: [{ alpha: 2, re: 1e6 }] });
    expect(
      startsOf(new World(tiny, {}), 5)
        .map(({ t }) => t)
        .sort(),
    ).toEqual([10, 8, 9]);
  });

  it('snap wishes to the nearest unused designs', () => {
    const world = new World(nacaProblem(), {});
    const wish = { m: 4.2, p: 4, t: 30, alpha: 6.1 };
    const [first, second] = world.optimizer.nearestUnused(world.known, [wish, wish]);
    expect(first).toEqual({ m: 4, p: 4, t: 18, alpha: 6 });
    expect(second).toEqual({ m: 4, p: 4, t: 17, alpha: 6 });
  });
});
