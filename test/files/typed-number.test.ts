import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { type NumberKind, readTypedNumber } from '../../src-shared/formats/typed-number.ts';

const ANY = {};
const REYNOLDS = { min: 1e3, max: 1e9 };
const FRACTION = { min: 0, max: 1 };
const THICKNESS = { min: 1, max: 40, unit: '% c' };
const ANGLE = { min: -30, max: 30, unit: '°' };
const COUNT = { min: 0, max: 20_000, whole: true };

test.each<[string, NumberKind, number]>([
  ['0,375', ANY, 0.375],
  ['2,75', ANY, 2.75],
  ['2.750', ANY, 2.75],
  ['2,750e5', ANY, 275_000],
  ['3 × 10^5', ANY, 3e5],
  ['2\u202f750,5', ANY, 2750.5],
  ['2,750.5', ANY, 2750.5],
  ['2.750.000', ANY, 2_750_000],
  ["−2'750", ANY, -2750],
  ['350k', ANY, 350_000],
  ['1,1 M', ANY, 1_100_000],
  ['350,000', REYNOLDS, 350_000],
  ['350.000', REYNOLDS, 350_000],
  ['7%', FRACTION, 0.07],
  ['7,125 % c', FRACTION, 0.07125],
  ['7%', THICKNESS, 7],
  ['7,125', THICKNESS, 7.125],
  ['-2,125°', ANGLE, -2.125],
  ['4 deg', ANGLE, 4],
  ['$2,50', { unit: 'US$' }, 2.5],
  ['180 mm', { unit: 'mm' }, 180],
  ['2,000', COUNT, 2000],
  ['2.000', COUNT, 2],
  ['90,000', COUNT, 90_000],
  ['55', ANGLE, 55],
])('%j in %j is %d', (text, kind, value) => {
  expect(readTypedNumber(text, kind)).toEqual({ value });
});

test.each<[string, NumberKind]>([
  ['', ANY],
  ['k', ANY],
  ['0x10', ANY],
  ['1e999', ANY],
  ['1e305M', ANY],
  ['12 34', ANY],
  ['1,2,3', ANY],
  ['1,250,5', ANY],
  ['7%', REYNOLDS],
  ['7%', ANGLE],
  ['4°', FRACTION],
  ['2m', { unit: 'mm' }],
])('%j in %j is not a number', (text, kind) => {
  expect(readTypedNumber(text, kind)).toMatchObject({ brief: 'Not a number' });
});

test('a comma that the range does not settle is refused, with both ways to write it', () => {
  expect(readTypedNumber('2,750', { min: 0, max: 1e6 })).toMatchObject({
    fault: '"2,750" can be read in two ways. Write 2.75 or 2750.',
    brief: 'Write 2.75 or 2750',
  });
  expect(readTypedNumber('2,750k', REYNOLDS).brief).toBe('Write 2750 or 2750000');
});

test('a value within its range is never read as another, however a locale writes it', async () => {
  const locale = fc.constantFrom('en-US', 'fr-FR', 'de-CH', 'sv-SE');
  const thousandths = fc.oneof(fc.integer({ min: -9999, max: 9999 }), fc.integer({ min: -1e9, max: 1e9 }));
  await fc.assert(
    fc.property(locale, thousandths, fc.constantFrom(1, 1000), fc.nat(7), (name, digits, scale, room) => {
      const value = digits / scale;
      const max = Math.abs(value) * 10 ** room;
      const reading = readTypedNumber(value.toLocaleString(name), { min: -max, max });
      if (reading.fault) expect(reading.brief.split(' ')).toContain(String(value));
      else expect(reading.value).toBe(value);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
