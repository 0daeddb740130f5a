import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkProblem } from '../../src-renderer/new-campaign/check-draft.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

const typed = (...usual: number[]) =>
  fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...usual) }, fc.constantFrom('', '2,750', -1, 0, 1e9));
const quantity = (low: number, high: number) =>
  fc.oneof(
    typed(low, high),
    fc.record({ min: typed(low), max: typed(high), step: fc.option(typed(1), { nil: undefined }) }),
  );

const drafts = fc.record({
  shape: fc.oneof(
    fc.record({ family: fc.constant('naca4'), m: quantity(0, 9), p: quantity(0, 9), t: quantity(1, 40) }),
    fc.record({
      family: fc.constant('cst'),
      baseline: fc.constantFrom('NACA 2412', 'naca9901', 'naca9040', 'naca0000', 'NACA 24', ''),
      order: typed(2, 7, 15),
      freedom: typed(0.05, 1, 4),
    }),
  ),
  points: fc.tuple(fc.record({ alpha: quantity(0, 5), re: typed(4e5) })),
  objective: fc.constant('min-drag'),
  constraints: fc.record({ thickness: fc.record({ min: typed(0.01, 0.1) }) }, { requiredKeys: [] }),
});

// A draft is stored, so one that made the form throw would do so again after every reload.
test('whatever is typed is either faulted at a field or can be drawn', async () => {
  await fc.assert(
    fc.property(drafts, (draft) => {
      const { value, faults } = checkProblem(draft as unknown as Problem);
      expect(faults.length > 0).toBe(value === null);
      for (const { path } of faults) expect(path).toMatch(/^problem\.(shape|points|constraints)/);
      if (!value) return;
      const space = designSpace(value);
      expect(space.section(space.home).flat().every(Number.isFinite)).toBe(true);
    }),
    { seed: 1, numRuns: 50 },
  );
});
