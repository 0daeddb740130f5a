import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { nacaByName } from '../../src-shared/airfoil/naca.ts';
import type { Condition } from '../../src-shared/flow.ts';
import { namedFoil } from '../../src-shared/formats/saved-names.ts';
import { coverageOf, describeCoverage } from '../../src-shared/polar-set/coverage.ts';
import { filesOf } from '../../src-shared/polar-set/files.ts';
import { checkedRequest, usualSet } from '../../src-shared/polar-set/request.ts';
import { membersOf, solveMembers } from '../../src-shared/polar-set/solve.ts';
import { operatingPoints } from '../../src-shared/problem/operating-points.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { imported } from '../support/xflr5.ts';

const { section } = nacaByName('naca2412');
const foil = (name = 'Wing') => namedFoil({ name, section });
const pointAt = (alpha: number, cl: number) => ({ status: 'confirmed', alpha, cl, cd: 0.01, cm: 0 }) as const;

function usualFor(points: object[]) {
  const shape = { family: 'cst', baseline: 'naca2412', flap: { hinge: 0.75 } };
  const problem = problemSchema.parse({ shape, points, objective: 'min-drag' });
  const { conditions, neutral } = operatingPoints(problem);
  return usualSet(problem, conditions(neutral) as Condition[]);
}

test('the usual set reaches past the flows at both ends, in the air of the point that weighs most', () => {
  const points = [
    { cl: 0.2, re: 6e5, flap: -2.1, ncrit: 7 },
    { cl: 1, re: 2e5, flap: 3.84, weight: 2, ncrit: 11 },
  ];
  expect(usualFor(points)).toMatchObject({
    re: [6e4, 8e4, 1e5, 1.5e5, 2e5, 3e5, 4e5, 6e5, 8e5, 1e6, 1.5e6],
    flap: [-2, 0, 4],
    hinge: 0.75,
    ncrit: 11,
  });
  const { re } = usualFor([{ cl: 0.5, re: 1.5e5, reScaling: 'sqrt-cl' }]);
  expect([re[0], re.at(-1)]).toEqual([4e4, 1e6]);
});

test('whatever the problem and the name, the usual set is allowed, and all of it survives an import', async () => {
  const point = fc.record({
    cl: fc.constant(0.5),
    re: fc.integer({ min: 30, max: 80 }).map((tenths) => 10 ** (tenths / 10)),
    flap: fc.double({ min: -30, max: 45, noNaN: true }),
  });
  const name = fc.oneof(
    fc.string({ unit: 'grapheme', maxLength: 80 }),
    fc.constantFrom('Nano 12', '12 3', 'a #1'),
  );
  await fc.assert(
    fc.property(fc.array(point, { minLength: 1, maxLength: 12 }), name, (points, name) => {
      const members = membersOf(foil(name), checkedRequest(usualFor(points)));
      const files = filesOf(members.map((member) => ({ ...member, points: [pointAt(0, 0.2)] })));
      const byName = Object.fromEntries(files.map(({ fileName, text }) => [fileName.toLowerCase(), text]));
      expect(imported(byName).size).toBe(members.length);
    }),
    { seed: 1, numRuns: 30, examples: [[[{ cl: 0.5, re: 1e3, flap: 0 }], 'Nano 12']] },
  );
});

test.each([
  [{ re: [61_000, 64_000] }, '61,000 and 64,000 could replace each other'],
  [{ re: [120_000, 125_000] }, 'could replace each other'],
  [{ re: [1e5], flap: [4] }, 'needs a hinge'],
  [{ re: [1e5], flap: [60], hinge: 0.7 }, '45'],
  [
    { re: Array.from({ length: 101 }, (_, place) => 1e4 * (place + 1)), flap: [0, 2], hinge: 0.7 },
    '202 polars',
  ],
])('a set that cannot be had is refused: %#', (wish, cause) => {
  expect(() => checkedRequest(wish)).toThrow(cause);
});

test('what a polar lacks is named, and an empty one gets no file', () => {
  const [member] = membersOf(foil(), checkedRequest({ re: [1e5] }));
  const solved = (...curve: [number, number][]) => ({
    ...member,
    points: curve.map((each) => pointAt(...each)),
  });
  const whole = solved([-12, -0.05], [-2, -0.1], [0, 0.2], [2, 0.4], [3, 0.3], [9, 0.5]);
  const [short, empty] = [solved([0, 0.2], [1, 0.3], [4, 0.6]), solved()];
  const coverage = [whole, short, empty].map(coverageOf);
  expect(coverage.map(({ shortfalls }) => shortfalls)).toEqual([
    [],
    ['no negative lift', 'gap from 1° to 4°', 'ends before the stall'],
    ['empty, so not saved'],
  ]);
  expect(describeCoverage(coverage)).toMatch(/^Saved 2 polars and 1 section\. 1 came out empty\. 1 of those/);
  expect(filesOf([whole, empty]).map(({ fileName }) => fileName)).toEqual([
    'Wing.dat',
    'Wing-T1-Re0.100-M0.00-N9.0.txt',
  ]);
  expect(() => filesOf([empty])).toThrow('nothing to save');
});

test('a fault stops the polars under way, and no more begin', async () => {
  const members = membersOf(
    foil(),
    checkedRequest({ re: [1, 2, 3, 4, 5, 6, 7, 8].map((each) => each * 1e5) }),
  );
  const signals: AbortSignal[] = [];
  const solve = (_: unknown, signal: AbortSignal) =>
    new Promise<never>((_, reject) => {
      signal.addEventListener('abort', reject);
      if (signals.push(signal) === 2) reject(new Error('XFOIL is broken.'));
    });
  const watch = { signal: new AbortController().signal, onProgress() {} };
  await expect(solveMembers(members, solve, watch)).rejects.toThrow('XFOIL is broken.');
  await new Promise(setImmediate);
  expect(signals.length).toBeLessThan(members.length);
  expect(signals.every(({ aborted }) => aborted)).toBe(true);
});
