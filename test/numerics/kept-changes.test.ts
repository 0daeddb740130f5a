import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { keptChanges } from '../../src-shared/numerics/sign-pattern.ts';

test('lists each way to keep some changes of sign', () => {
  expect(keptChanges([1, -1, 1, -1, 1], 2)).toEqual([[], [1], [1, 2], [1, 4], [3], [3, 4]]);
});

test('a kept change always leads into a run of the right sign', async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(1, -1), { maxLength: 12 }), fc.nat(4), (values, count) => {
      for (const changes of keptChanges(values, count)) {
        expect(changes.length).toBeLessThanOrEqual(count);
        expect(changes.map((place) => values[place])).toEqual(changes.map((_, run) => (run % 2 ? 1 : -1)));
      }
    }),
    { seed: 1 },
  );
});
