import { countBy, maxBy } from 'es-toolkit';
import { readNumber } from '../formats/numbers.ts';
import { ContentFault, oneLine, quoted } from '../formats/text.ts';
import { MAX_SECTION_POINTS } from '../problem/schema.ts';

export interface NumberRow {
  line: number;
  values: number[];
}

export interface CoordinateTable {
  /** The lines above the numbers: a title, column names, comments. */
  headings: string[];
  rows: NumberRow[];
  /** How many lines of text follow the numbers. */
  trailingLines: number;
}

interface Line extends NumberRow {
  text: string;
  cells: string[];
  /** Whether the line's longest run of numbers follows a label, and how long it is. */
  layout: string;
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
  const cells = (content.match(cellPattern) ?? []).map((cell) => cell.replaceAll('"', '').trim());
  const runs: number[][] = [[]];
  for (const value of cells.filter(Boolean).map(readNumber)) {
    if (value === null) runs.push([]);
    else runs[runs.length - 1].push(value);
  }
  const values = maxBy(runs, (run) => run.length) ?? [];
  return { line, text, cells, values, layout: `${values === runs[0] ? '' : 'label, '}${values.length}` };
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

/** A row that lost or garbled a value, as opposed to a title or a note. */
function isDamagedRow({ text, cells }: Line, width: number): boolean {
  const withoutPlaceholders = text.replace(/nan|inf(?:inity)?|null|n\/?a|#[\w/]+/gi, '');
  const hasDecimal = cells.some((cell) => /^[+-]?\d*[.,]\d+$/.test(cell));
  return hasDecimal && cells.length <= width && !/^\p{L}|\p{L}{2}/u.test(withoutPlaceholders);
}

function unreadable({ text, line }: Line, width: number): ContentFault {
  return new ContentFault(
    `expected ${width} numbers, as on the other lines, but found ${quoted(text)}. Correct or remove this line.`,
    line,
  );
}

/** Old tables put estimates in brackets, and spreadsheets negatives. Only a minus sign elsewhere tells which. */
function requirePlainSigns(rows: Line[]): void {
  const bracketed = rows.find(({ text }) => /.\([\d.,]+\)/.test(text.replace(/^\p{L}\w*/u, '')));
  if (!bracketed || rows.some(({ values }) => values.some((value) => value < 0))) return;
  throw new ContentFault(
    `the brackets in ${quoted(bracketed.text)} may mean a negative number. Remove them, and write negatives with a minus sign.`,
    bracketed.line,
  );
}

/** Finds the block of numbers in a coordinate file: the lines with the most common layout. */
export function readCoordinateTable(text: string): CoordinateTable {
  const texts = text.split('\n', MAX_LINES + 1);
  if (texts.length > MAX_LINES) throw new ContentFault(`it has more than the limit of ${MAX_LINES} lines.`);
  const lines = texts.map((each, index) => readLine(each.trim(), index));
  const candidates = lines.filter(({ values }) => values.length >= 2);
  const counts = countBy(candidates, ({ layout }) => layout);
  const typical = maxBy(candidates, ({ layout }) => counts[layout]);
  if (!typical) throw new ContentFault('it holds no coordinates. Give an x and a y on each line.');

  const width = typical.values.length;
  const rows = candidates.filter(({ layout }) => layout === typical.layout);
  const [first, last] = [rows[0].line, rows[rows.length - 1].line];
  const others = lines.filter(({ layout, text }) => layout !== typical.layout && /[^\s,;|"]/.test(text));
  const above = others.filter(({ line }) => line < first);
  const below = others.filter(({ line }) => line > last);
  const stray =
    others.find(({ line, cells }) => line > first && line < last && /\d|nan|#/i.test(cells.join(' '))) ??
    [...above.slice(-1), ...below.slice(0, 1)].find((line) => isDamagedRow(line, width));
  if (stray) throw unreadable(stray, width);
  requirePlainSigns(rows);
  return { headings: above.map((line) => oneLine(line.text)), rows, trailingLines: below.length };
}
