import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CHARACTER_WIDTH, wrapped } from '../../src-shared/report/charts/frame.ts';

test('a label is wrapped to its room, between words where it can be, and loses no character', () => {
  expect(wrapped('Cycle-3 with Sobol starts', 12 * CHARACTER_WIDTH)).toEqual([
    'Cycle-3 with',
    'Sobol starts',
  ]);
  const labels = fc.string({
    unit: fc.constantFrom('a', 'b', 'c', '𝛂', '(', ' ', '\n'),
    maxLength: 200,
    size: 'max',
  });
  fc.assert(
    fc.property(labels, fc.integer({ min: 1, max: 40 }), (label, room) => {
      const lines = wrapped(label, room * CHARACTER_WIDTH);
      expect(lines.join('').replace(/\s/g, '')).toBe(label.replace(/\s/g, ''));
      expect(lines.filter((line) => [...line].length > room)).toEqual([]);
    }),
    { seed: 1 },
  );
});
