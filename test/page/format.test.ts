import { expect, test } from 'vitest';
import {
  formatAxisValue,
  formatCost,
  formatObjective,
  formatReynolds,
  sentences,
} from '../../src-shared/format.ts';

test('an axis value has the decimals of its step, or of its span', () => {
  const axis = { kind: 'variable', name: 'a', label: 'A', unit: '°', min: 5, max: 8 } as const;
  expect(formatAxisValue({ ...axis, step: 0.5 }, 6)).toBe('6.0°');
  expect(formatAxisValue({ ...axis, min: 5.25, step: 1 }, 6.25)).toBe('6.25°');
  expect(formatAxisValue({ ...axis, unit: '% c' }, -0.001)).toBe('0.00 % c');
  expect(formatAxisValue(axis, null)).toBe('–');
});

test('an objective keeps four significant digits', () => {
  expect([147.59, 0.877, 0.00833, 99.999, -12.5, 0].map(formatObjective)).toEqual([
    '147.6',
    '0.8770',
    '0.008330',
    '100.0',
    '-12.50',
    '0',
  ]);
});

test('a small cost is never shown as nothing, and Re is written as in a problem file', () => {
  expect([0, 0.001, 2].map(formatCost)).toEqual(['$0.00', '< $0.01', '$2.00']);
  expect([4e5, 1.5e6].map(formatReynolds)).toEqual(['4e5', '1.5e6']);
});

test('joined texts each end as a sentence, once', () => {
  expect(sentences('It stalled\n', null, 'It said "no."', false, 'It printed:', '', 'Retry?')).toBe(
    'It stalled. It said "no." It printed. Retry?',
  );
});
