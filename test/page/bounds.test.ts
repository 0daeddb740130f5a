import { expect, test } from 'vitest';
import { withEnds } from '../../src-renderer/campaign/review/bounds.ts';

const axis = { kind: 'variable', name: 't', label: 'T', unit: '', min: 6, max: 20, step: 1 } as const;
const gapped = { min: 9, max: 12, only: [9, 10, 12] };

test('levels that were left out stay out as the ends move, even by way of a half-typed end', () => {
  expect(withEnds(axis, gapped, 8, 13)).toEqual({ min: 8, max: 13, only: [8, 9, 10, 12, 13] });
  expect(withEnds(axis, gapped, 9, 11)).toEqual({ min: 9, max: 10 });
  expect(withEnds(axis, withEnds(axis, gapped, 9, 1), 9, 13).only).toEqual([9, 10, 12, 13]);
  expect(withEnds(axis, gapped, 11, 11)).toEqual({ min: 11, max: 11 });
});
