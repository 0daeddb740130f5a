import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { isFarStartDue } from '../../src-main/optimizer/search/rival.ts';

/** The numbers of designs at which a search has a far start. A test shares its iteration with the next design. */
function dueAmong(counts, batchSize, tests = []) {
  const observations = range(45).map((index) => ({
    chosenBy: tests.includes(index) ? 'test' : 'optimizer',
    iteration: index - tests.filter((each) => each < index).length,
  }));
  return counts.filter((count) =>
    isFarStartDue({ observations: observations.slice(0, count), method: { batchSize } }),
  );
}

test('every fourteenth design has a far start, though a batch or a test steps over it', () => {
  expect(dueAmong(range(45), 1)).toEqual([4, 18, 32]);
  expect(dueAmong(range(7, 45, 2), 2)).toEqual([19, 33]);
  expect(dueAmong([16, 17, 19, 21], 1, [17, 18]), 'tests before a search').toEqual([19]);
  expect(dueAmong([16, 17, 19, 20], 1, [17]), 'a test at an open review').toEqual([19]);
});
