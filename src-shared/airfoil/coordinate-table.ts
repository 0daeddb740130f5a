import { extent } from 'd3-array';
import { countBy, maxBy, takeWhile } from 'es-toolkit';
import { formatList } from '../format.ts';
import { readNumber } from '../formats/numbers.ts';
import { ContentFault, oneLine, quoted } from '../formats/text.ts';
import type { Line, NumberRow } from './coordinate-lines.ts';

export interface CoordinateTable {
  /** The lines above the numbers: a title, column names, comments. */
  headings: string[];
  rows: NumberRow[];
}

/** How many times longer than its neighbour a step along an outline may be. */
const LONGEST_STEP = 4;
/** Points this close, as a share of the chord, are neighbours whichever way the outline runs. */
const TOUCHING = 0.005;
const LINES_NAMED = 4;

const hasWords = ({ cells, values }: Line): boolean => cells.length > values.length;
const layoutOf = (line: Line): string => `${line.isLabelled} ${hasWords(line)} ${line.values.length}`;
const stepBetween = (from: number[], to: number[]): number[] =>
  to.map((value, column) => value - from[column]);

export function spanOf<Item>(items: readonly Item[], value: (item: Item) => number): number {
  const [low = 0, high = 0] = extent(items, value);
  return high - low;
}

export function isSorted(rows: NumberRow[], column: number): boolean {
  return [1, -1].some((sign) =>
    rows.slice(1).every(({ values }, index) => sign * (values[column] - rows[index].values[column]) >= 0),
  );
}

function sizeOf(rows: NumberRow[]): number {
  return Math.max(...rows[0].values.map((_, column) => spanOf(rows, ({ values }) => values[column])));
}

/** Words cannot tell "TE 1 0" from a title such as "Rib 2 3", but the point's place can. The rows run inwards from the end. */
function continues({ values }: Line, [end, inner = end]: Line[], size: number): boolean {
  if (values.length !== end.values.length) return false;
  const [last, next] = [stepBetween(inner.values, end.values), stepBetween(end.values, values)];
  const [lastLength, length] = [Math.hypot(...last), Math.hypot(...next)];
  const along = last.reduce((sum, part, column) => sum + part * next[column], 0);
  return (
    length <= TOUCHING * size || (length <= LONGEST_STEP * lastLength && along > 0.5 * length * lastLength)
  );
}

/** A row that lost or garbled a value, as opposed to a title or a note. */
function isDamagedRow({ text, cells }: Line, [end, inner = end]: Line[], size: number): boolean {
  const width = end.values.length;
  const decimals = cells.filter((cell) => /^[+-]?\d*[.,]\d+$/.test(cell));
  const withoutPlaceholders = text.replace(/nan|inf(?:inity)?|null|n\/?a|#[\w/]+/gi, '');
  if (!/^\p{L}|\p{L}{2}/u.test(withoutPlaceholders)) return decimals.length > 0 && cells.length <= width;
  // Among words, a number must lie where the next point would, and lead the line or be as precise as a coordinate.
  const isNext = (cell: string): boolean =>
    end.values.some((value, column) => {
      const reach = Math.max(LONGEST_STEP * Math.abs(value - inner.values[column]), TOUCHING * size);
      return Math.abs(Number(readNumber(cell)) - value) <= reach;
    });
  const isCoordinate = (cell: string): boolean => (cell === cells[0] || /\d{3}$/.test(cell)) && isNext(cell);
  return cells.length <= width + 1 && decimals.some(isCoordinate);
}

function unreadable({ text, line }: Line, width: number): ContentFault {
  return new ContentFault(
    `expected ${width} numbers that go on from the other lines, but found ${quoted(text)}. Correct or remove this line.`,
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

/** The lines with the most common layout, but for any in a closing note, such as a date, that lie far from the rest. */
function typicalRows(lines: Line[]): Line[] {
  const candidates = lines.filter(({ values }) => values.length >= 2);
  const counts = countBy(candidates, layoutOf);
  const typical = maxBy(candidates, (line) => counts[layoutOf(line)]);
  if (!typical) throw new ContentFault('it holds no coordinates. Give an x and a y on each line.');
  const rows = candidates.filter((line) => layoutOf(line) === layoutOf(typical));
  const middle = rows[Math.floor(rows.length / 2)];
  const prose = lines.find((line) => line.line > middle.line && hasWords(line) && line.values.length < 2);
  const before = rows.filter(({ line }) => !prose || line < prose.line);
  const reach = LONGEST_STEP * sizeOf(before);
  const isFar = ({ values }: Line): boolean => Math.hypot(...stepBetween(middle.values, values)) > reach;
  return rows.slice(before.length).every(isFar) ? before : rows;
}

/** Those of the lines beyond one end of the rows that are rows too. Both lists start at that end. */
function rowsBeyond(rows: Line[], beyond: Line[]): Line[] {
  const size = sizeOf(rows);
  let end = rows.slice(0, 2);
  const written = beyond.filter(({ cells }) => cells.length > 0);
  const more = takeWhile(written, (line) => {
    if (!continues(line, end, size)) return false;
    end = [line, end[0]];
    return true;
  });
  const next = written.at(more.length);
  if (next && isDamagedRow(next, end, size)) throw unreadable(next, end[0].values.length);
  return more;
}

function listed(lines: Line[]): string {
  const numbers = lines.slice(0, LINES_NAMED).map(({ line }) => String(line));
  const others = lines.length > LINES_NAMED ? [`${lines.length - LINES_NAMED} more`] : [];
  return `${lines.length > 1 ? 'lines' : 'line'} ${formatList([...numbers, ...others])}`;
}

/** Finds the block of numbers in a coordinate file. */
export function readCoordinateTable(lines: Line[], notes: string[]): CoordinateTable {
  const typical = typicalRows(lines);
  const width = typical[0].values.length;
  const [top, bottom] = [lines.indexOf(typical[0]), lines.indexOf(typical[typical.length - 1]) + 1];
  const inside = lines.slice(top, bottom).filter(({ cells }) => cells.length > 0);
  const between = inside.filter(({ values }) => values.length !== width);
  const stray = between.find(({ cells }) => /\d|nan|#/i.test(cells.join(' ')));
  if (stray) throw unreadable(stray, width);

  const core = inside.filter(({ values }) => values.length === width);
  const rows = [
    ...rowsBeyond(core, lines.slice(0, top).reverse()).reverse(),
    ...core,
    ...rowsBeyond(core.toReversed(), lines.slice(bottom)),
  ];
  requirePlainSigns(rows);
  const above = lines.filter(({ line }) => line < rows[0].line);
  const worded = hasWords(typical[0]) ? [] : rows.filter(hasWords);
  const lookAlikes = above.slice(1).filter(({ values }) => values.length === width);
  const skipped = [...lookAlikes, ...between];
  if (worded.length > 0)
    notes.push(`Took the numbers on ${listed(worded)} as coordinates, and left out the words.`);
  if (skipped.length > 0) notes.push(`Skipped the text on ${listed(skipped)}.`);
  if (lines.at(-1) !== rows.at(-1)) notes.push('Skipped the text after the coordinates.');
  return { headings: above.map((line) => oneLine(line.text)), rows };
}
