import { UserError } from '../errors.ts';
import { tidy } from './numbers.ts';
import { type NumberKind, readTypedNumber } from './typed-number.ts';

const MAX_LIST_LENGTH = 1000;
/** No listed value starts with a spare zero or has three digits, so such a comma was meant within a number. */
const COMMA_IN_NUMBER = /\d,(?:0\d|\d{3}(?:[,:]|$))/;

export function requireNumber(text: string, kind: NumberKind): number {
  const { value, fault } = readTypedNumber(text, kind);
  if (value === undefined) throw new UserError(fault);
  return value;
}

function tooMany(): UserError {
  return new UserError(`Expected at most ${MAX_LIST_LENGTH} values.`);
}

function range([from, to, step = 1, ...rest]: number[]): number[] {
  if (rest.length > 0 || step === 0) throw new UserError('Expected FROM:TO:STEP, such as 0:10:0.5.');
  const stride = Math.abs(step) * (to < from ? -1 : 1);
  const length = Math.floor(tidy((to - from) / stride)) + 1;
  if (length > MAX_LIST_LENGTH) throw tooMany();
  return Array.from({ length }, (_, place) => Number((from + place * stride).toFixed(10)));
}

/** A list `1,2,5`, a range `0:10:0.5` with both ends, or a mix of them. */
export function readNumberList(text: string, kind: NumberKind = {}): number[] {
  if (COMMA_IN_NUMBER.test(text))
    throw new UserError('A comma separates values here. Write a number like 1.25 or 400000.');
  const one = (part: string): number => requireNumber(part, kind);
  const values = text
    .split(',')
    .flatMap((part) => (part.includes(':') ? range(part.split(':').map(one)) : one(part)));
  if (values.length > MAX_LIST_LENGTH) throw tooMany();
  return values;
}
