import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isRewritten, stretchesOf } from '../../src-renderer/open-campaign/hypothesis/changes.ts';

const text = fc
  .array(fc.constantFrom('thin', 'camber', '9', '-', 'é', '%', ' ', ' ', '\n', '.'))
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

test('a number changes as a whole', () => {
  const changed = stretchesOf(
    'CD 0.0081 at -2.5°, Re 1.5e6, t 9-12.',
    'CD 0.0079 at 2.5°, Re 1.5e5, t 9-14.',
  );
  expect(changed.filter(({ before, after }) => before !== after)).toEqual([
    { before: '0.0081', after: '0.0079' },
    { before: '-2.5', after: '2.5' },
    { before: '1.5e6', after: '1.5e5' },
    { before: '12', after: '14' },
  ]);
});

test('a text is rewritten when most of it is gone, however much was added', () => {
  const advice = 'Camber matters most, so look next at 6 % of the chord.';
  expect(isRewritten(advice, 'I want a thicker spar, 12 % or more.')).toBe(true);
  expect(isRewritten(advice, advice.replace('6', '5'))).toBe(false);
  expect(isRewritten(advice, advice + ' Keep the spar deep.'.repeat(9))).toBe(false);
  expect(isRewritten('', 'Go thin.')).toBe(false);
});
