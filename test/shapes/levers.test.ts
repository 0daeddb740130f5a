import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { heightAt } from '../../src-shared/airfoil/features.ts';
import { magnification, magnified } from '../../src-shared/figure/section.ts';
import type { Design, DesignSpace } from '../../src-shared/problem/design.ts';
import { dragSurface } from '../../src-shared/problem/drag.ts';
import { LEVERS, leversOf, readLevers } from '../../src-shared/problem/levers.ts';
import { changesBetween, nameChange } from '../../src-shared/problem/name-change.ts';
import { pull, setVariable } from '../../src-shared/problem/pull.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { benchmarkShape, cstProblem, problemWith, reflexed } from './problems.ts';

const plain = designSpace(cstProblem('naca2412'));
const symmetric = designSpace(cstProblem('naca0012', { thickness: 0.12 }, { symmetric: true }));
const flapped = designSpace(
  problemWith({
    shape: { family: 'cst', baseline: 'naca2410', flap: { hinge: 0.75 } },
    points: [
      { name: 'Run', cl: 0.2, re: 4e5, flap: { min: -4, max: 4 } },
      { name: 'Climb', cl: 0.9, re: 2e5 },
    ],
  }),
);
const SPACES = {
  plain,
  symmetric,
  flapped,
  uncambered: designSpace(cstProblem('naca0010')),
  reflexed: designSpace(cstProblem(reflexed, { reversals: { upper: 1, lower: 1 } })),
  'a baseline that breaks a limit': designSpace(
    cstProblem('naca4412', { thickness: 0.09, reversals: { upper: 0, lower: 1 } }),
  ),
};

const isSound = (space: DesignSpace, design: Design) =>
  space.admits(design) && space.key(space.snap(design)) === space.key(design);
const height = (design: Design, side: 'upper' | 'lower', x: number) =>
  heightAt(plain.surfaces(design)[side], x);

describe('a pull', () => {
  test.each(Object.entries(SPACES))(
    'never leaves the limits, and says why it falls short: %s',
    async (_, space) => {
      const move = fc.tuple(
        fc.constantFrom(...leversOf(space)),
        fc.oneof(fc.integer({ min: -30, max: 30 }), fc.constantFrom(1e6, -1e300)),
      );
      const property = fc.property(fc.array(move, { minLength: 1, maxLength: 4 }), (moves) => {
        let design = space.repair(space.home);
        for (const [name, notches] of moves) {
          const { notch } = LEVERS[name];
          const pulled = pull(space, design, name, notches * notch);
          expect(isSound(space, pulled.design)).toBe(true);
          const [asked, reached] = [Math.abs(notches), (Math.sign(notches) * pulled.amount) / notch];
          expect(reached).toBeGreaterThan(-0.2);
          expect(reached).toBeLessThan(1.1 * asked + 0.2);
          if (reached < 0.9 * asked - 0.2) expect(pulled.stoppedBy).toBeTruthy();
          for (const axis of space.pointVariables.flat())
            expect(pulled.design[axis.name]).toBe(design[axis.name]);
          design = pulled.design;
        }
      });
      await fc.assert(property, { seed: 1, numRuns: 12 });
    },
  );

  test.each(leversOf(plain))('of %s moves it, keeps the thickness, and is named for it', (name) => {
    for (const way of [1, -1]) {
      const amount = way * LEVERS[name].notch;
      const { design, stoppedBy } = pull(plain, plain.home, name, amount);
      const [before, after] = [plain.home, design].map((each) => readLevers(plain, each));
      expect(stoppedBy).toBeNull();
      expect((after[name] - before[name]) / amount).toBeCloseTo(1, 1);
      if (name !== 'thickness') expect(after.thickness).toBeCloseTo(before.thickness, 2);
      expect(changesBetween(plain, plain.home, design)[0].name).toBe(name);
    }
  });

  test('of rear loading keeps the camber and both positions', () => {
    const [before, after] = [plain.home, pull(plain, plain.home, 'rearLoading', 0.2).design].map(
      plain.measure,
    );
    for (const name of ['camber', 'camberPosition', 'thicknessPosition'])
      expect(after[name]).toBeCloseTo(before[name], 1);
  });

  test('stops at a limit, names it, and stops there however much is asked', () => {
    const space = designSpace(cstProblem('naca2412', { thickness: { min: 0.11 } }));
    for (const amount of [-2, -8]) {
      const { design, stoppedBy } = pull(space, space.home, 'thickness', amount);
      expect(stoppedBy).toBe('Thickness');
      expect(space.measure(design).thickness).toBeCloseTo(11, 1);
    }
  });

  test('gives camber to a section with none, whose camber has no position to move', () => {
    const space = SPACES.uncambered;
    expect(pull(space, space.home, 'camber', 1).amount).toBeCloseTo(1, 1);
    expect(pull(space, space.home, 'camberPosition', 5)).toMatchObject({ amount: 0, stoppedBy: /no camber/ });
  });

  test('is refused for a lever that the shape lacks, or by no number', () => {
    const naca = designSpace(problemWith());
    expect(() => pull(symmetric, symmetric.home, 'rearLoading', 1)).toThrow(/It has thickness, /);
    expect(() => pull(naca, naca.home, 'thickness', 1)).toThrow('Only a free form has levers');
    expect(() => pull(plain, plain.home, 'thickness', Number.NaN)).toThrow('cannot be moved by NaN');
  });
});

test('a variable moves alone, to its last step within the limits', () => {
  const space = designSpace(problemWith({ constraints: { thickness: { min: 0.105 } } }));
  expect(setVariable(space, space.home, 't', 8)).toEqual({
    design: { ...space.home, t: 11 },
    stoppedBy: 'Thickness',
  });
});

describe('a dragged surface', () => {
  test('comes to the pointer, and the other stays nearly still', () => {
    const value = height(plain.home, 'upper', 0.6) + 0.005;
    const { design, stoppedBy } = dragSurface(plain, plain.home, { side: 'upper', x: 0.6, value });
    expect(stoppedBy).toBeNull();
    expect(height(design, 'upper', 0.6)).toBeCloseTo(value, 4);
    expect(Math.abs(height(design, 'lower', 0.6) - height(plain.home, 'lower', 0.6))).toBeLessThan(0.0005);
    expect(Math.abs(height(design, 'upper', 0.1) - height(plain.home, 'upper', 0.1))).toBeLessThan(0.001);
  });

  test.each(Object.entries(SPACES))('never leaves the limits: %s', async (_, space) => {
    const target = fc.record({
      side: fc.constantFrom('upper', 'lower'),
      x: fc.integer({ min: 2, max: 96 }).map((percent) => percent / 100),
      value: fc.integer({ min: -150, max: 200 }).map((mille) => mille / 1000),
    });
    const property = fc.property(target, (each) =>
      isSound(space, dragSurface(space, space.home, each).design),
    );
    await fc.assert(property, { seed: 1, numRuns: 12 });
  });
});

describe('a change is named', () => {
  test('by both levers that made it, the larger first', () => {
    const loaded = pull(plain, plain.home, 'rearLoading', 0.15).design;
    const both = pull(plain, loaded, 'noseRadius', -0.2).design;
    expect(nameChange(plain, plain.home, both)).toMatch(
      /^sharper nose \(−0\.2\d? % c\), more rear loading \(\+0\.1\d % c\)$/,
    );
  });

  test('as reflex where the rear turns up', () => {
    const space = SPACES.reflexed;
    const start = pull(space, space.home, 'rearLoading', -0.05).design;
    expect(nameChange(space, start, pull(space, start, 'rearLoading', -0.05).design)).toMatch(
      /^more reflex \(\+0\.05/,
    );
  });

  test('however small it is, unless there is none', () => {
    expect(nameChange(plain, plain.home, pull(plain, plain.home, 'camber', 0.004).design)).toMatch(
      /^more camber \(\+0\.004/,
    );
    expect(nameChange(plain, plain.home, { ...plain.home })).toBe('no change');
  });

  test('by its flap, beside its shape', () => {
    const set = { ...flapped.home, flap1: -2 };
    expect(nameChange(flapped, flapped.home, set)).toBe('smaller flap angle at Run (−2°)');
    expect(nameChange(flapped, flapped.home, pull(flapped, set, 'thickness', 2).design)).toBe(
      'thicker (+2 % c), smaller flap angle at Run (−2°)',
    );
  });

  test('by its digits in a NACA family', () => {
    const space = designSpace(problemWith({ shape: benchmarkShape }));
    const from = { m: 2, p: 4, t: 12, alpha: 5 };
    expect(nameChange(space, from, { ...from, m: 4, t: 11 })).toBe(
      'greater camber (+2 % c), smaller thickness (−1 % c)',
    );
  });
});

test('a small change is drawn magnified by a round factor', () => {
  const [from, to] = [plain.home, pull(plain, plain.home, 'thickness', 0.2).design].map(plain.surfaces);
  expect(magnification(from, [to])).toBe(20);
  const [start, changed] = [0, 20].map((factor) =>
    Math.max(...magnified(from, to, factor).map(([, y]) => y)),
  );
  expect(changed - start).toBeCloseTo(0.02, 2);
  expect(magnification(from, [from])).toBe(1);
});
