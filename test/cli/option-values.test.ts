import { expect, test } from 'vitest';
import { count, listOf, numberOf } from '../../src-main/cli/option-values.ts';

test('an option reads a number as a box or a file does', () => {
  expect(['2,000', '2k', '0'].map(count)).toEqual([2000, 2000, 0]);
  expect(numberOf({ min: 0, max: 1 })('15%')).toBe(0.15);
  expect(() => numberOf({ unit: 'US$' })('2,750')).toThrow('Write 2.75 or 2750');
  for (const text of ['2.5', '-1', '1e20']) expect(() => count(text)).toThrow('whole number');
});

test('a list takes units and multiples, and refuses a comma that was meant within a number', () => {
  expect(listOf({})('60k,150k,300000')).toEqual([6e4, 1.5e5, 3e5]);
  expect(listOf({ unit: '°' })('-1°,0:4°:2,10')).toEqual([-1, 0, 2, 4, 10]);
  for (const text of ['1,125', '0.5,1,125', '350,000', '0,05', '0:1,125']) {
    expect(() => listOf({})(text)).toThrow('A comma separates values');
  }
});
