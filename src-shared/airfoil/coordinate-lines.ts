import { maxBy } from 'es-toolkit';
import { readNumber } from '../formats/numbers.ts';
import { ContentFault } from '../formats/text.ts';
import { MAX_SECTION_POINTS } from '../problem/schema.ts';

export interface NumberRow {
  line: number;
  values: number[];
}

/** A line of a coordinate file. Its `values` are its longest run of numbers. */
export interface Line extends NumberRow {
  text: string;
  /** Without a comment, units and empty cells. */
  cells: string[];
  /** Whether a word stands before the values. */
  isLabelled: boolean;
}

const MAX_LINES = 5 * MAX_SECTION_POINTS;
/** Longer lines are notes, and are not taken apart. */
const MAX_ROW_LENGTH = 1000;
/** A spreadsheet's error, such as #DIV/0!, is no comment. */
const COMMENT = /(?:#(?![A-Z/]+0?[!?A])|(?<!\w)!|\/\/).*/;
/** Fixed-width Fortran output leaves no space before a minus sign. */
const JOINED_NUMBERS = /(?<=\d)(?=-\d?\.\d)/g;
const UNIT = /(?<=\d) ?(?:mm|cm|m|in|%)(?![\p{L}\d])/gu;
const CELLS_BETWEEN_SPACES = /"[^"]*"|[^\s;|"()[\]]+/g;
const CELLS_BETWEEN_COMMAS = /"[^"]*"|[^\s,"()[\]]+/g;

function takeApart(text: string, line: number, cellPattern: RegExp): Line {
  const content =
    text.length > MAX_ROW_LENGTH
      ? ''
      : text.replace(COMMENT, '').replace(UNIT, '').replace(JOINED_NUMBERS, ' ');
  const cells = (content.match(cellPattern) ?? [])
    .map((cell) => cell.replaceAll('"', '').trim())
    .filter(Boolean);
  const runs: number[][] = [[]];
  for (const value of cells.map(readNumber)) {
    if (value === null) runs.push([]);
    else runs[runs.length - 1].push(value);
  }
  const values = maxBy(runs, (run) => run.length) ?? [];
  return { line, text, cells, values, isLabelled: values !== runs[0] };
}

/** A comma is a decimal mark where that reading gives a pair of numbers, and a separator otherwise. */
function readLine(text: string, index: number): Line {
  const spaced = takeApart(text, index + 1, CELLS_BETWEEN_SPACES);
  if (!text.includes(',')) return spaced;
  const endsInComma = spaced.cells.some((cell) => cell.endsWith(','));
  if (spaced.values.length >= 2 && !endsInComma) return spaced;
  const separated = takeApart(text, index + 1, CELLS_BETWEEN_COMMAS);
  return separated.values.length >= 2 || spaced.values.length === 0 ? separated : spaced;
}

/** The lines that hold anything. */
export function readLines(text: string): Line[] {
  const texts = text.split('\n', MAX_LINES + 1);
  if (texts.length > MAX_LINES) throw new ContentFault(`it has more than the limit of ${MAX_LINES} lines.`);
  return texts
    .map((each, index) => readLine(each.trim(), index))
    .filter((line) => /[^\s,;|"]/.test(line.text));
}

/** A line's words and numbers with single spaces between them, however a spreadsheet has saved it. */
export function wordsOf({ text }: Line): string {
  return text.replace(/[\s,;|"]+/g, ' ').trim();
}
