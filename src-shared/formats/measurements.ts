import { dsvFormat } from 'd3-dsv';

/** A row of a table that holds aerodynamic results. */
export interface ResultRow {
  /** Its cell in a column that is named exactly so, as those of our own history are. */
  cell(name: string): string | undefined;
  /** Its lift, drag and moment cells. */
  coefficients: string[];
}

const SEPARATORS = [',', ';', '\t', '|', ' '];
const HEAD_LINES = 100;
const headingOf = (names: string): RegExp => new RegExp(`(?<!\\p{L})(?:${names})(?!\\p{L})`, 'iu');
const LIFT = headingOf('c_?l|lift');
const ANGLE = headingOf('alpha|alfa|α|aoa|angle');
/** No operating point sets these, so they are empty in a blank sheet. */
const OUTCOME = headingOf('c_?[dm]|drag|moment');
const STATUS = headingOf('status|cause');

function namesResults(cells: string[]): boolean {
  if (cells.length < 2 || cells.some((cell) => /^[+-]?\d*[.,]\d+$/.test(cell))) return false;
  const named = cells.filter((cell) => [LIFT, ANGLE, OUTCOME].some((name) => name.test(cell)));
  return named.length >= 2 || named.some((cell) => /^c_?d\d*$/i.test(cell));
}

function rowsIn(text: string, separator: string): ResultRow[] {
  const tidied =
    separator === ' ' ? text.replace(/^[ \t#]+| *[([].*?[)\]]/gm, '').replace(/[ \t]+/g, ' ') : text;
  const lines = dsvFormat(separator).parseRows(tidied, (cells) => cells.map((cell) => cell.trim()));
  return lines.slice(0, HEAD_LINES).flatMap((header, place) => {
    if (!namesResults(header)) return [];
    const filled = (cells: string[], name: RegExp, content = /^\W*\d|^fail/i): string[] =>
      cells.filter((cell, column) => name.test(header[column] ?? '') && content.test(cell));
    const points = header.filter((cell) => LIFT.test(cell)).length;
    const isFilledIn = (cells: string[]): boolean =>
      // A section's title may speak of CL and CD, but its rows have two cells.
      cells.length >= Math.min(3, header.length) &&
      (filled(cells, OUTCOME).length + filled(cells, STATUS, /./).length > 0 ||
        filled(cells, LIFT).length + filled(cells, ANGLE).length > Math.max(points, 1));
    return lines
      .slice(place + 1)
      .filter((cells) => !namesResults(cells))
      .filter(isFilledIn)
      .map((cells) => ({
        cell: (name) => cells[header.indexOf(name)],
        coefficients: [...filled(cells, LIFT), ...filled(cells, OUTCOME)],
      }));
  });
}

/**
 * The filled-in rows of any table of results, for any problem. Unlike the readers it refuses nothing,
 * since a table with a typing error in it is as dear as any other.
 */
export function resultRows(text: string): ResultRow[] {
  const plain = text.replace(/\r\n?/g, '\n');
  for (const separator of SEPARATORS) {
    const rows = rowsIn(plain, separator);
    if (rows.length > 0) return rows;
  }
  return [];
}
