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
/** flow5 reads any word that begins so as a number, and so takes `Nano 12` for a point. */
const READS_AS_POINT = /^(?:inf|nan)\S* (?:[+-]?\.?\d|inf|nan)/i;

/**
 * A name for the first line of a file, which XFOIL and XFLR5 take neither as numbers nor as a comment.
 * A long name is cut to leave room for `ending`.
 */
export function xfoilName(name: string, ending: string = ''): string {
  const [text, kept] = [name, ending].map((part) => oneLine(part.replace(/[#!]/g, ' ')));
  const startsAsWord = STARTS_AS_WORD.test(text) && !READS_AS_POINT.test(`${text} ${kept}`);
  const isWord = startsAsWord || (!kept && /^[deq]\d+$/i.test(text));
  const room = MAX_NAME_LENGTH - (kept ? kept.length + 1 : 0);
  return oneLine(`${[...(isWord ? text : `Section ${text}`)].slice(0, room).join('')} ${kept}`);
}

export function seligText({ name, section }: NamedSection): string {
  const points = section.length > MAX_POINTS ? resample(section, RESAMPLED_POINTS) : section;
  const rows = points.map((point) =>
    point.map((value) => fixed(value, UNIT_DECIMALS).padStart(10)).join(' '),
  );
  return `${xfoilName(name)}\n${rows.join('\n')}\n`;
}
