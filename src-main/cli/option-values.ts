import { InvalidArgumentError } from 'commander';
import { isAmbiguousNumber, readNumber, tidy } from '../../src-shared/formats/numbers.ts';

const MAX_LIST_LENGTH = 1000;

export function number(text: string): number {
  const value = isAmbiguousNumber(text) ? null : readNumber(text);
  if (value === null) throw new InvalidArgumentError('Expected a number, such as 0.5 or 4e5.');
  return value;
}

export function count(text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new InvalidArgumentError('Expected a whole number, 0 or more.');
  return Number(text);
}

/** A list `1,2,5`, a range `0:10:0.5` with both ends, or a mix of them. */
export function numberList(text: string): number[] {
  if (/,0\d\d/.test(text)) {
    throw new InvalidArgumentError('A comma separates values here. Write 400000 or 4e5, not 400,000.');
  }
  const values = text.split(',').flatMap((part) => (part.includes(':') ? range(part) : number(part)));
  if (values.length > MAX_LIST_LENGTH) throw tooMany();
  return values;
}

function tooMany(): InvalidArgumentError {
  return new InvalidArgumentError(`Expected at most ${MAX_LIST_LENGTH} values.`);
}

function range(text: string): number[] {
  const [from, to, step = 1, ...rest] = text.split(':').map(number);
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
