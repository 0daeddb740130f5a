import { InvalidArgumentError } from 'commander';
import { tidy } from '../../src-shared/formats/numbers.ts';
import { type NumberKind, readTypedNumber } from '../../src-shared/formats/typed-number.ts';

const MAX_LIST_LENGTH = 1000;
/** No listed value starts with a spare zero or has three digits, so such a comma was meant within a number. */
const COMMA_IN_NUMBER = /\d,(?:0\d|\d{3}(?:[,:]|$))/;

export function numberOf(kind: NumberKind): (text: string) => number {
  return (text) => {
    const { value, fault } = readTypedNumber(text, kind);
    if (value === undefined) throw new InvalidArgumentError(fault);
    return value;
  };
}

export function count(text: string): number {
  const value = numberOf({ min: 0, whole: true })(text);
  if (Number.isSafeInteger(value) && value >= 0) return value;
  throw new InvalidArgumentError('Expected a whole number, 0 or more.');
}

/** A list `1,2,5`, a range `0:10:0.5` with both ends, or a mix of them. */
export function listOf(kind: NumberKind): (text: string) => number[] {
  const one = numberOf(kind);
  return (text) => {
    if (COMMA_IN_NUMBER.test(text)) {
      throw new InvalidArgumentError('A comma separates values here. Write a number like 1.25 or 400000.');
    }
    const values = text
      .split(',')
      .flatMap((part) => (part.includes(':') ? range(part.split(':').map(one)) : one(part)));
    if (values.length > MAX_LIST_LENGTH) throw tooMany();
    return values;
  };
}

export const numberList = listOf({});

function tooMany(): InvalidArgumentError {
  return new InvalidArgumentError(`Expected at most ${MAX_LIST_LENGTH} values.`);
}

function range([from, to, step = 1, ...rest]: number[]): number[] {
  if (rest.length > 0 || step === 0)
    throw new InvalidArgumentError('Expected FROM:TO:STEP, such as 0:10:0.5.');
  const stride = Math.abs(step) * (to < from ? -1 : 1);
  const length = Math.floor(tidy((to - from) / stride)) + 1;
  if (length > MAX_LIST_LENGTH) throw tooMany();
  return Array.from({ length }, (_, place) => Number((from + place * stride).toFixed(10)));
}

/** `#7` or `7` as people count, `best` or `baseline`. */
export function designChoice(text: string): number | 'best' | 'baseline' {
  if (text === 'best' || text === 'baseline') return text;
  if (!/^#?[1-9]\d{0,8}$/.test(text))
    throw new InvalidArgumentError("Expected a design's number, best or baseline.");
  return Number(text.replace('#', '')) - 1;
}
export type DesignChoice = ReturnType<typeof designChoice>;
