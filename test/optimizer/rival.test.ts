import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { isFarStartDue } from '../../src-main/optimizer/search/rival.ts';

/** The numbers of designs at which a search has a far start, when searches are held at these. */
function dueAmong(counts, batchSize, tests = []) {
  return counts.filter((count) => {
    const observations = range(count).map((index) => ({
      chosenBy: tests.includes(index) ? 'test' : 'optimizer',
    }));
    return isFarStartDue({ observations, method: { batchSize } });
  });
}

test('every fourteenth design has a far start, though a batch or a test steps over it', () => {
  expect(dueAmong(range(45), 1)).toEqual([4, 18, 32]);
  expect(dueAmong(range(7, 45, 2), 2)).toEqual([19, 33]);
  expect(dueAmong([16, 17, 19, 20, 21], 1, [17, 18])).toEqual([19]);
});
