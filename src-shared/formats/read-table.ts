import { dsvFormat } from 'd3-dsv';
import { maxBy, sumBy } from 'es-toolkit';
import { ContentFault, foldName, quoted } from './text.ts';

/** The names that one column may go by. Messages use the first. */
export type Column = readonly string[];

export interface TableRow {
  line: number;
  /** The cell's text; undefined when the table has no such column. */
  cell(column: Column): string | undefined;
}

const SEPARATORS = [',', ';', '\t', '|', ' '];
/** How far down the column names may stand. */
const HEAD_LENGTH = 20_000;
const HEAD_LINES = 100;
const MAX_LINE_LENGTH = 50_000;

/** A heading without its unit: `C_L [-]` is cl. A number in brackets is kept, as in `CL(2)`. */
function headingKey(heading: string): string {
  return foldName(heading.replace(/[([](?!\d+[)\]])[^()[\]]*[)\]]|\bdeg\b/g, ''));
}

function splitRows(text: string, separator: string): { line: number; cells: string[] }[] {
  const tidied = separator === ' ' ? text.replace(/[ \t]+/g, ' ').replace(/^ /gm, '') : text;
  let next = 1;
  return dsvFormat(separator).parseRows(tidied, (cells) => {
    const line = next;
    next += 1 + sumBy(cells, (cell) => cell.split('\n').length - 1);
    const trimmed = cells.map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
    return trimmed.some(Boolean) ? { line, cells: trimmed } : null;
  });
}

function positionsOf(column: Column, keys: string[]): number[] {
  const name = column.map(foldName).find((each) => keys.includes(each));
  return keys.flatMap((key, position) => (key === name ? [position] : []));
}

/** The line and the separator that give most of the required columns. */
function findHeader(text: string, required: Column[]): { separator: string; line: number; keys: string[] } {
  const names = new Set(required.flat().map(foldName));
  const candidates = SEPARATORS.flatMap((separator) =>
    splitRows(text.slice(0, HEAD_LENGTH), separator).map(({ line, cells }) => ({
      separator,
      line,
      keys: cells.map(headingKey),
    })),
  ).filter(({ keys }) => keys.some((key) => names.has(key)));
  const missingFrom = (keys: string[]): Column[] =>
    required.filter((column) => positionsOf(column, keys).length === 0);
  const header = maxBy(candidates, ({ keys }) => -missingFrom(keys).length);
  const list = (columns: Column[]): string => columns.map(([name]) => name).join(', ');
  if (!header)
    throw new ContentFault(`no line names the columns. Put one above the rows, with ${list(required)}.`);
  const missing = missingFrom(header.keys);
  if (missing.length === 0) return header;
  throw new ContentFault(
    `there is no column for ${list(missing)}. The columns needed are ${list(required)}.`,
    header.line,
  );
}

function tooManyRows(maxRows: number): ContentFault {
  return new ContentFault(`it has more rows than the limit of ${maxRows}.`);
}

/** A rough count before any cell is parsed, with room for titles, notes and empty rows. */
function requireSize(text: string, maxRows: number): void {
  const lines = text.split('\n', 2 * maxRows + HEAD_LINES);
  if (lines.length === 2 * maxRows + HEAD_LINES) throw tooManyRows(maxRows);
  const long = lines.findIndex((line) => line.length > MAX_LINE_LENGTH);
  if (long >= 0)
    throw new ContentFault(`it is longer than the limit of ${MAX_LINE_LENGTH} characters.`, long + 1);
}

/** Reads a table as spreadsheets save it, with any separator, title lines and empty rows. */
export function readTable(text: string, required: Column[], maxRows: number): TableRow[] {
  requireSize(text, maxRows);
  const header = findHeader(text, required);
  const rows = splitRows(text, header.separator).filter(({ line }) => line > header.line);
  if (rows.length > maxRows) throw tooManyRows(maxRows);

  const positions = new Map<string, number[]>();
  const positionOf = (column: Column): number | undefined => {
    const found = positions.get(column[0]) ?? positionsOf(column, header.keys);
    positions.set(column[0], found);
    if (found.length > 1)
      throw new ContentFault(`two columns are named ${column[0]}. Rename one.`, header.line);
    return found[0];
  };
  return rows.map(({ line, cells }) => {
    const extra = cells.slice(header.keys.length).find(Boolean);
    if (extra !== undefined && cells.some((cell) => /^[+-]?[\d.]+$/.test(cell))) {
      throw new ContentFault(
        `${quoted(extra)} lies beyond the last named column. Name its column or, if commas are also decimal marks, separate with semicolons.`,
        line,
      );
    }
    const cell = (column: Column): string | undefined => {
      const position = positionOf(column);
      return position === undefined ? undefined : (cells[position] ?? '');
    };
    return { line, cell };
  });
}

/** False for a line of units, a note or a repeated header. */
export function holdsNumber(row: TableRow, columns: Column[]): boolean {
  return columns.some((column) =>
    /^(?:baseline|[#+\-−–]?\s*[.,]?\d[\d.,]*(?:e[+-]?\d+)?\s*[%°]?)$/i.test(row.cell(column) ?? ''),
  );
}
