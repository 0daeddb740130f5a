import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareArms } from '../../src-shared/study/compare.ts';
import { benjaminiHochberg, levene, wilcoxon } from '../../src-shared/study/statistics.ts';
import cases from '../fixtures/scipy-statistics.json' with { type: 'json' };

function expectSame(ours: number, given: number | string) {
  const theirs = Number(given);
  if (!Number.isFinite(theirs)) expect(ours).toBe(theirs);
  else if (theirs === 0) expect(ours).toBeCloseTo(0, 20);
  else expect(ours / theirs).toBeCloseTo(1, 9);
}

describe(`against SciPy ${cases.scipy}`, () => {
  test.each(cases.pairs)('$name', ({ first, second, ...expected }) => {
    for (const [name, run] of [
      ['wilcoxon', wilcoxon],
      ['levene', levene],
    ] as const) {
      const { statistic, p } = run(first, second);
      expectSame(statistic, expected[name].statistic);
      expectSame(p, expected[name].p);
    }
  });

  test.each(cases.corrections)('Benjamini-Hochberg, family %#', ({ raw, adjusted }) => {
    for (const [place, p] of benjaminiHochberg(raw).entries()) expectSame(p, adjusted[place]);
  });
});

test("Wilcoxon's p is a probability, whichever sample comes first", async () => {
  const pairs = fc.array(fc.tuple(fc.nat(9), fc.nat(9)), { maxLength: 60, size: 'max' });
  await fc.assert(
    fc.property(pairs, (values) => {
      const [first, second] = [0, 1].map((side) => [side, ...values.map((pair) => pair[side])]);
      const { p } = wilcoxon(first, second);
      return p > 0 && p <= 1 && p === wilcoxon(second, first).p;
    }),
    { seed: 1 },
  );
});

test('comparisons pair by seed, and a test that cannot be made still counts in its family', () => {
  const scores = (finals: Record<number, number>) =>
    Object.entries(finals).map(([seed, final]) => ({ seed: Number(seed), start: 0, final }));
  const [made, missing] = compareArms(
    [
      ['A', 'B'],
      ['C', 'B'],
    ],
    new Map([
      ['A', scores({ 0: 0, 1: 11, 2: 22, 3: 33, 4: 44 })],
      ['B', scores({ 1: 10, 2: 20, 3: 30, 4: 40, 5: 99 })],
      ['C', []],
    ]),
  );
  expect(made).toMatchObject({ pairs: 4, difference: 2.5, wilcoxon: 2 / 16, wilcoxonAdjusted: 4 / 16 });
  expect(missing).toMatchObject({ pairs: 0, difference: null, wilcoxonAdjusted: null, leveneAdjusted: null });
});
