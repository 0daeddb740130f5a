import { range } from 'es-toolkit';
import { ContentFault } from '../formats/text.ts';
import type { NumberRow } from './coordinate-lines.ts';
import { type CoordinateTable, isSorted, spanOf } from './coordinate-table.ts';
import { surfacesFromThickness } from './thickness-table.ts';

/** A point as a file gives it, with its line for messages. */
export interface FilePoint {
  x: number;
  y: number;
  line: number;
}

/** What a file holds: its points in the file's order, and the lines that may name them. */
export interface FileOutline {
  headings: string[];
  points: FilePoint[];
}

/** MSES ends each element of a section with this pair. */
const ELEMENT_BREAK = 999;

/** The words of a line of column names, without units: `x/c; Y (mm)` gives x and y. */
export function columnNames(heading: string): string[] {
  const bare = heading.toLowerCase().replace(/\([^()]*\)|\[[^[\]]*\]|\/c\b|_(?:mm|cm|m|in|c)\b/g, '');
  return bare.match(/[\p{L}\p{N}]+/gu) ?? [];
}

function refuseOtherTables({ headings, rows }: CoordinateTable): void {
  const names = headings.slice(-3).map(columnNames);
  // Over two columns, a longer line is a title that speaks of lift and drag.
  const namesPolar = (words: string[]): boolean =>
    words.includes('cl') && words.includes('cd') && (words.length === 2 || rows[0].values.length > 2);
  if (names.some(namesPolar)) {
    throw new ContentFault('this is a polar (CL and CD), not an outline. Open the coordinate file instead.');
  }
  if (names.some((words) => words.length === 2 && words[1] === 'cp')) {
    throw new ContentFault(
      'this is a pressure distribution, not an outline. Open the coordinate file instead.',
    );
  }
}

function singleElement(rows: NumberRow[]): NumberRow[] {
  const end = rows.findIndex(({ values }) => values.every((value) => value === ELEMENT_BREAK));
  if (end <= 0) return rows;
  if (end === rows.length - 1) return rows.slice(0, end);
  throw new ContentFault(
    'a second element starts here, and XFOIL solves one element only. Save the element that you want in a file of its own.',
    rows[end].line,
  );
}

/** Lednicer files start with the number of points on each surface. */
function withoutPointCounts(rows: NumberRow[]): NumberRow[] {
  const [{ values, line }, ...rest] = rows;
  if (values.length !== 2 || !values.every((value) => Number.isInteger(value) && value > 2)) return rows;
  const chord = spanOf(rest, (row) => row.values[0]);
  const distance = Math.hypot(...values.map((value, column) => value - (rest[0]?.values[column] ?? 0)));
  if (distance < 0.1 * chord) return rows;
  if (values[0] + values[1] === rest.length) return rest;
  if (distance < 2 * chord) return rows;
  throw new ContentFault(
    `it announces ${values[0]} + ${values[1]} points, but ${rest.length} follow. Is the file cut short? If not, correct or remove this line.`,
    line,
  );
}

/** Leaves out point numbers, and constant columns such as the third axis of a CAD curve. */
function varyingColumns(rows: NumberRow[]): number[] {
  const columns = range(rows[0].values.length);
  if (columns.length === 2) return columns;
  const spans = columns.map((column) => spanOf(rows, ({ values }) => values[column]));
  const isCounter = (column: number): boolean =>
    rows.every(({ values }, index) => values[column] === rows[0].values[column] + index);
  return columns.filter((column) => spans[column] > 1e-9 * Math.max(...spans) && !isCounter(column));
}

/** The x and y columns of each run of points: one outline, or two surfaces side by side. */
function columnPairs(rows: NumberRow[], headings: string[]): [x: number, y: number][] {
  const columns = varyingColumns(rows);
  const [a, b, c, d] = columns;
  if (columns.length === 2) return [[a, b]];
  if (columns.length === 3 && isSorted(rows, a)) return [b, c].map((y) => [a, y]);
  if (columns.length === 4 && isSorted(rows, a) && isSorted(rows, c))
    return [a, c].map((x) => [x, x === a ? b : d]);
  const names = columnNames(headings.at(-1) ?? '');
  const [x, y] = [names.indexOf('x'), names.indexOf('y')];
  if (names.length === rows[0].values.length && x >= 0 && y >= 0) return [[x, y]];
  throw new ContentFault(
    `it is not clear which of the ${rows[0].values.length} numbers on each line are x and y. Keep those two columns only, with a point as the decimal mark.`,
    rows[0].line,
  );
}

/** The table's points in the file's order, with x along the chord. */
export function pointsOf(table: CoordinateTable, notes: string[]): FilePoint[] {
  refuseOtherTables(table);
  const { headings } = table;
  const rows = withoutPointCounts(singleElement(table.rows));
  const built = surfacesFromThickness({ headings, rows }, notes);
  if (built) return built;
  const pairs = columnPairs(rows, headings);
  if (pairs[0][0] === pairs[1]?.[0]) notes.push('Took the columns as x and the heights of the two surfaces.');
  const points = pairs.flatMap(([x, y]) =>
    rows.map(({ values, line }) => ({ x: values[x], y: values[y], line })),
  );
  const travel = (axis: 'x' | 'y'): number => {
    const sorted = points.map((point) => point[axis]).sort((low, high) => low - high);
    // Without the extremes, so that one mistyped value cannot swap the axes.
    return spanOf(sorted.slice(2, -2), (value) => value);
  };
  if (travel('x') >= travel('y')) return points;
  notes.push('Took the second column as the chordwise one.');
  return points.map(({ x, y, line }) => ({ x: y, y: x, line }));
}
