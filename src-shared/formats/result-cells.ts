import { memoize } from 'es-toolkit';
import type { Condition, PointResult } from '../flow.ts';
import type { Problem } from '../problem/schema.ts';
import { pointColumn, SOLVED_ONCE } from './history-csv.ts';
import { readNumber } from './numbers.ts';
import type { Column, TableRow } from './read-table.ts';
import { ContentFault, quoted } from './text.ts';

/** An operating point's column for a field such as `cd`. */
type PointColumns = (field: string) => Column;

export const MAX_TABLE_MEGABYTES = 20;
const SYNONYMS: Record<string, string[]> = { alpha: ['α', 'aoa', 'angle of attack'], re: ['reynolds'] };
const FAILED =
  /^(?:fail(?:ed|ure)?|error|diverged|crashed|not converged|unconverged|nan|#?n\/?a|#\S+|null|none|[-–—]+)$/i;
const SOLVED = /^(?:ok|done|success|measured|solved|converged|confirmed|feasible|infeasible|)$/i;
/** Wide enough for any section, and narrow enough to catch drag counts or a lost decimal mark. */
const PLAUSIBLE = { alpha: [-180, 180], cl: [-10, 10], cd: [1e-6, 3], cm: [-3, 3], transition: [0, 1] };
/** How far a measurement may lie from the operating point that it stands for. */
export const TOLERANCE = { alpha: 0.25, cl: 0.02, mach: 0.02, relativeRe: 0.05, exact: 1e-6 };

export function pointColumnsOf(problem: Problem, index: number): PointColumns {
  const { name } = problem.points[index];
  return memoize((field: string) => {
    const names = [field, ...(SYNONYMS[field] ?? [])].flatMap((each) => [
      pointColumn(problem, each, index),
      `${each}${index + 1}`,
      ...(name ? [`${each} ${name}`, `${name} ${each}`] : []),
    ]);
    // One status may stand for all of a row's points.
    return field === 'status' ? [...names, field] : names;
  });
}

export function fault(row: TableRow, column: Column, message: string): ContentFault {
  return new ContentFault(`column ${column[0]}: ${message}.`, row.line);
}

export function numberIn(row: TableRow, column: Column, [low, high]: number[]): number {
  const text = row.cell(column) ?? '';
  const value = readNumber(text.replace(/°$/, ''));
  if (text === '')
    throw fault(row, column, 'the cell is empty. Give a number, or write "failed" for a run with no result');
  if (value === null) throw fault(row, column, `${quoted(text)} is not a number`);
  if (value < low || value > high)
    throw fault(row, column, `${text} is outside the range from ${low} to ${high}`);
  return value;
}

/** A column for something that the problem fixes is optional, but must not say otherwise. */
export function requireSame(row: TableRow, column: Column, expected: number, tolerance: number): void {
  const text = row.cell(column);
  if (!text) return;
  const ungrouped = text.replace(/[\s,.'](?=\d{3}\b)/g, '');
  const agrees = (value: number | null): boolean => value !== null && Math.abs(value - expected) <= tolerance;
  if ([text.replace(/°$/, ''), ungrouped].map(readNumber).some(agrees)) return;
  throw fault(
    row,
    column,
    `${quoted(text)} is not the problem's ${expected}. Remove the row, or change the problem`,
  );
}

function requireCondition(row: TableRow, columns: PointColumns, condition: Condition): void {
  requireSame(row, columns('re'), condition.re, TOLERANCE.relativeRe * condition.re);
  requireSame(row, columns('mach'), condition.mach, TOLERANCE.mach);
  requireSame(row, columns('ncrit'), condition.ncrit, TOLERANCE.exact);
  requireSame(row, columns('flap'), condition.flap?.angle ?? 0, TOLERANCE.alpha);
}

export function pointIn(row: TableRow, columns: PointColumns, condition: Condition): PointResult {
  const text = (field: string): string => row.cell(columns(field)) ?? '';
  const status = text('status').toLowerCase();
  const { given } = condition;
  requireCondition(row, columns, condition);
  const outputs = ['alpha', 'cl', 'cd', 'cm'].filter((field) => field !== given).map(text);
  const isMarkedFailed = outputs.some(Boolean) && outputs.every((cell) => cell === '' || FAILED.test(cell));
  if (status === 'timeout' || FAILED.test(status) || isMarkedFailed) {
    const cause = text('cause').replace(/^'/, '') || 'Marked as failed in the imported table.';
    return { status: status === 'timeout' ? status : 'failed', cause };
  }
  if (!SOLVED.test(status) && status !== SOLVED_ONCE && status !== 'unconfirmed') {
    throw fault(row, columns('status'), `${quoted(status)} is not a status. Write ok or failed`);
  }
  requireSame(row, columns(given), condition.value, TOLERANCE[given]);
  const coefficient = (field: 'alpha' | 'cl' | 'cd' | 'cm'): number =>
    field === given && !text(field) ? condition.value : numberIn(row, columns(field), PLAUSIBLE[field]);
  const transitions = ['transitionTop', 'transitionBottom']
    .filter(text)
    .map((field) => [field, numberIn(row, columns(field), PLAUSIBLE.transition)]);
  return {
    status: status === SOLVED_ONCE ? 'converged' : status === 'unconfirmed' ? status : 'confirmed',
    alpha: coefficient('alpha'),
    cl: coefficient('cl'),
    cd: coefficient('cd'),
    cm: coefficient('cm'),
    ...Object.fromEntries(transitions),
  };
}

/** The columns that a result fills: all but the one that its operating point sets. */
export function outputColumns(problem: Problem, points: PointColumns[]): Column[] {
  return points.flatMap((columns, index) =>
    [problem.points[index].alpha === undefined ? 'alpha' : 'cl', 'cd', 'cm'].map(columns),
  );
}
