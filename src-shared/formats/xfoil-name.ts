import { oneLine } from './text.ts';

const MAX_LENGTH = 48;
/** Fortran reads more as a number than people do: `Inf`, `NaN`, `E5`, `2*3`, or nothing before a slash. */
const STARTS_AS_WORD = /^(?!(?:inf|infinity|nan|[deq][+-]?\d*)\b)\p{L}/iu;

/** A name for the first line of a file, which XFOIL and XFLR5 take neither as numbers nor as a comment. */
export function xfoilName(name: string): string {
  const text = oneLine(name.replace(/[#!]/g, ' '));
  const titled = STARTS_AS_WORD.test(text) || /^[deq]\d+$/i.test(text) ? text : `Section ${text}`;
  return [...titled].slice(0, MAX_LENGTH).join('').trim();
}
