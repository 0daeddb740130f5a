import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRewritten, stretchesOf } from '../../src-renderer/campaign/review/changes.ts';

const text = fc
  .array(fc.constantFrom('thin', 'camber', '9', '%', ' ', ' ', '\n', '.'))
  .map((words) => words.join(''));

test('the marked stretches spell out both texts exactly', async () => {
  await fc.assert(
    fc.property(text, text, (before, after) => {
      const stretches = stretchesOf(before, after);
      expect(stretches.map((stretch) => stretch.before).join('')).toBe(before);
      expect(stretches.map((stretch) => stretch.after).join('')).toBe(after);
    }),
    { seed: 1 },
  );
});

test('a rewritten phrase is one change', () => {
  expect(stretchesOf('Try more camber now', 'Try thinner sections now')).toEqual([
    { before: 'Try ', after: 'Try ' },
    { before: 'more camber', after: 'thinner sections' },
    { before: ' now', after: ' now' },
  ]);
});

test('a text is rewritten when most of it is gone, however much was added', () => {
  const advice = 'Camber matters most, so look next at 6 % of the chord.';
  expect(isRewritten(advice, 'I want a thicker spar, 12 % or more.')).toBe(true);
  expect(isRewritten(advice, advice.replace('6', '5'))).toBe(false);
  expect(isRewritten(advice, advice + ' Keep the spar deep.'.repeat(9))).toBe(false);
  expect(isRewritten('', 'Go thin.')).toBe(false);
});
