import { resample } from '../airfoil/resample.ts';
import type { NamedSection } from '../airfoil/section.ts';
import { fixed } from './numbers.ts';
import { oneLine } from './text.ts';

/** Fewer decimals roughen the nose enough to move transition. */
export const UNIT_DECIMALS = 7;
/** XFOIL 6.99 loads a little more than this. Below it, the outline is saved point for point. */
const MAX_POINTS = 1000;
const RESAMPLED_POINTS = 301;
const MAX_NAME_LENGTH = 48;
/** Fortran reads more as a number than people do: `Inf`, `NaN`, `E5`, `2*3`, or nothing before a slash. */
const STARTS_AS_WORD = /^(?!(?:inf|infinity|nan|[deq][+-]?\d*)\b)\p{L}/iu;

/** A name for the first line of a file, which XFOIL and XFLR5 take neither as numbers nor as a comment. */
export function xfoilName(name: string): string {
  const text = oneLine(name.replace(/[#!]/g, ' '));
  const titled = STARTS_AS_WORD.test(text) || /^[deq]\d+$/i.test(text) ? text : `Section ${text}`;
  return [...titled].slice(0, MAX_NAME_LENGTH).join('').trim();
}

export function seligText({ name, section }: NamedSection): string {
  const points = section.length > MAX_POINTS ? resample(section, RESAMPLED_POINTS) : section;
  const rows = points.map((point) =>
    point.map((value) => fixed(value, UNIT_DECIMALS).padStart(10)).join(' '),
  );
  return `${xfoilName(name)}\n${rows.join('\n')}\n`;
}
