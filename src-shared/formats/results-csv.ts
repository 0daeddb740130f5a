import type { PointResult } from '../flow.ts';
import type { Axis, Design } from '../problem/design.ts';
import { snapperOf } from '../problem/grid.ts';
import { MAX_DESIGNS, type Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { readNumber } from './numbers.ts';
import { type Column, readTable, type TableRow } from './read-table.ts';
import {
  fault,
  MAX_TABLE_MEGABYTES,
  numberIn,
  outputColumns,
  pointColumnsOf,
  pointIn,
  requireSame,
  TOLERANCE,
} from './result-cells.ts';
import { ContentFault, naming, plainText } from './text.ts';

export interface EarlierResult {
  design: Design;
  points: PointResult[];
}

function variableIn(row: TableRow, column: Column, axis: Axis): number {
  const value = numberIn(row, column, [axis.min, axis.max]);
  const snapped = snapperOf(axis)(value);
  if (axis.step === undefined || Math.abs(snapped - value) <= TOLERANCE.exact * axis.step) return snapped;
  throw fault(
    row,
    column,
    `${value} is not on the problem's steps of ${axis.step} from ${axis.min}. Remove the row, or the problem's step`,
  );
}

function readResults(text: string, problem: Problem): EarlierResult[] {
  const space = designSpace(problem);
  const points = problem.points.map((_, index) => pointColumnsOf(problem, index));
  const settings = points.flatMap((columns) => ['alpha', 'cl', 'flap'].map(columns));
  const variables = space.variables.map((axis) => ({
    axis,
    column: settings.find(([name]) => name === axis.name) ?? [axis.name],
  }));
  const outputs = outputColumns(problem, points);
  const required = [...variables.map(({ column }) => column), ...outputs];
  const fixedDigits = Object.entries(problem.shape).filter(([name]) => ['m', 'p', 't'].includes(name));
  // A line of units, a note or a repeated header has no number where the rows have theirs.
  const holdsNumbers = (row: TableRow): boolean =>
    required.some((column) => readNumber(row.cell(column) ?? '') !== null);

  const firstLines = new Map<string, number>();
  const results = readTable(text, required, MAX_DESIGNS)
    .filter(holdsNumbers)
    .map((row) => {
      const design = Object.fromEntries(
        variables.map(({ axis, column }) => [axis.name, variableIn(row, column, axis)]),
      );
      for (const [name, value] of fixedDigits) {
        if (typeof value === 'number') requireSame(row, [name], value, TOLERANCE.exact);
      }
      const earlier = firstLines.get(space.key(design));
      if (earlier)
        throw new ContentFault(`this design is also on line ${earlier}. Keep one row for it.`, row.line);
      firstLines.set(space.key(design), row.line);
      return {
        design,
        points: space.conditions(design).map((condition, index) => pointIn(row, points[index], condition)),
      };
    });
  if (results.length === 0) throw new ContentFault('there are no results under the column names.');
  return results;
}

/** Reads an exported history, or a table of measurements with a row for each design. */
export function readResultsCsv(
  text: string,
  problem: Problem,
  fileName: string = 'The table',
): EarlierResult[] {
  return naming(fileName, () => readResults(plainText(text, fileName, MAX_TABLE_MEGABYTES), problem));
}
