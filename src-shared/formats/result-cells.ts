import { isUndefined, mapValues, memoize, omitBy } from 'es-toolkit';
import { falsehoodIn, TOLERANCE } from '../campaign/gate.ts';
import { type Coefficients, type Condition, type PointResult, reynoldsAt } from '../flow.ts';
import { formatNumber } from '../format.ts';
import { fieldsFor } from '../measures/measure.ts';
import { COEFFICIENTS, type Coefficient, OPTIONAL_OUTPUTS, OUTPUTS, type Output } from '../measures/point.ts';
import { outputsAsked } from '../problem/needs.ts';
import type { Problem } from '../problem/schema.ts';
import { pointColumn, SOLVED_ONCE } from './history-csv.ts';
import type { Column, TableRow } from './read-table.ts';
import { ContentFault, foldName, quoted } from './text.ts';
import { type NumberKind, readTypedNumber } from './typed-number.ts';

/** An operating point's column for a field such as `cd`. */
export type PointColumns = (field: string) => Column;

export const MAX_TABLE_MEGABYTES = 20;

const SYNONYMS: Record<string, string[]> = {
  alpha: ['α', 'aoa', 'angle of attack'],
  re: ['reynolds', 'reynolds number'],
};
const FAILED =
  /^(?:fail(?:ed|ure)?|error|diverged|crashed|not converged|unconverged|nan|#?n\/?a|#\S+|null|none|[-–—]+)$/i;
const SOLVED = /^(?:ok|done|success|measured|solved|converged|confirmed|feasible|infeasible|)$/i;
const FRACTION = { min: 0, max: 1 };
/** The ranges only settle how a number such as 1,250 is read. The gate judges its value. */
const KINDS = {
  ...mapValues(OUTPUTS, ({ range, unit }): NumberKind => ({ ...range, unit })),
  re: { min: 1e3, max: 1e9 },
  mach: { min: 0, max: 2 },
  ncrit: { min: 0, max: 100 },
  flap: { min: -90, max: 90, unit: '°' },
  hinge: FRACTION,
  tripTop: FRACTION,
  tripBottom: FRACTION,
} satisfies Record<string, NumberKind>;
type NumericField = keyof typeof KINDS;

export function pointColumnsOf(problem: Problem, index: number): PointColumns {
  const { name } = problem.points[index];
  return memoize((field: string) => {
    const names = [field, ...(SYNONYMS[field] ?? [])].flatMap((each) => [
      pointColumn(problem, each, index),
      `${each}${index + 1}`,
      ...(name ? [`${each} ${name}`, `${name} ${each}`] : []),
    ]);
    // One status, or one statement of the flow, may stand for all of a row's points.
    const isShared = /^(?:status|re|reScaling|mach|ncrit|hinge|trip\w+)$/.test(field);
    return isShared ? [...names, field] : names;
  });
}

export function fault(row: TableRow, column: Column, message: string): ContentFault {
  return new ContentFault(`column ${column[0]}: ${message}`, row.line);
}

/** Undefined where the cell is empty, or the table has no such column. */
export function statedNumber(row: TableRow, column: Column, kind: NumberKind): number | undefined {
  const text = row.cell(column);
  if (!text) return undefined;
  const reading = readTypedNumber(text, kind);
  if (reading.fault !== undefined) throw fault(row, column, reading.fault);
  return reading.value;
}

export function numberIn(row: TableRow, column: Column, kind: NumberKind): number {
  const value = statedNumber(row, column, kind);
  if (value !== undefined) return value;
  throw fault(row, column, 'the cell is empty. Give a number, or write "failed" for a run with no result.');
}

export function notTheProblems(
  row: TableRow,
  column: Column,
  stated: string,
  expected: number,
): ContentFault {
  const message = `${stated} is not the problem's ${formatNumber(expected, 7)}. Remove the row, or change the problem.`;
  return fault(row, column, message);
}

/** What a row says of its Reynolds number is the true one, unless it also names a scaling. */
function requireReynolds(row: TableRow, columns: PointColumns, condition: Condition, cl?: number): void {
  const re = statedNumber(row, columns('re'), KINDS.re);
  if (re === undefined) return;
  const scaling = row.cell(columns('reScaling')) || 'fixed';
  const reScaling = (['fixed', 'sqrt-cl'] as const).find((each) => foldName(each) === foldName(scaling));
  if (!reScaling) throw fault(row, columns('reScaling'), `${quoted(scaling)} is neither fixed nor sqrt-cl.`);
  const lift = reScaling === condition.reScaling ? 1 : cl;
  if (lift === undefined) return;
  const [stated, expected] = [reynoldsAt({ re, reScaling }, lift), reynoldsAt(condition, lift)];
  if (!stated || !expected || Math.abs(stated / expected - 1) <= TOLERANCE.relativeRe) return;
  const at = reScaling === condition.reScaling ? '' : ` at CL ${formatNumber(lift)}`;
  throw notTheProblems(row, columns('re'), `Re ${Math.round(stated)}${at}`, Math.round(expected));
}

/** Columns for the flow are optional, but what they state must be the operating point's. */
export function requireFlow(row: TableRow, columns: PointColumns, condition: Condition, cl?: number): void {
  const { flap, mach, ncrit, tripTop, tripBottom } = condition;
  const expected: [field: NumericField, value: number | undefined, tolerance: number][] = [
    ['mach', mach, TOLERANCE.mach],
    ['ncrit', ncrit, 0],
    ['tripTop', tripTop, TOLERANCE.trip],
    ['tripBottom', tripBottom, TOLERANCE.trip],
    ['flap', flap?.angle ?? 0, TOLERANCE.alpha],
    ['hinge', flap?.hinge, TOLERANCE.trip],
  ];
  if (row.cell(columns('band')))
    throw fault(
      row,
      columns('band'),
      "this row holds means over a band, which are no single point's results.",
    );
  requireReynolds(row, columns, condition, cl);
  for (const [field, value, tolerance] of expected) {
    const stated = statedNumber(row, columns(field), KINDS[field]);
    if (stated !== undefined && value !== undefined && Math.abs(stated - value) > tolerance + 1e-6)
      throw notTheProblems(row, columns(field), String(stated), value);
  }
}

/** A row that does not state its trips can still show that it had none. */
function requireTrips(
  row: TableRow,
  columns: PointColumns,
  condition: Condition,
  result: Coefficients,
): void {
  for (const [field, trip] of [
    ['transitionTop', 'tripTop'],
    ['transitionBottom', 'tripBottom'],
  ] as const) {
    const x = result[field] ?? 0;
    if (x <= condition[trip] + TOLERANCE.trip || row.cell(columns(trip))) continue;
    const message = `transition at ${x} lies behind the problem's trip at ${condition[trip]}, so this result is of another flow.`;
    throw fault(row, columns(field), message);
  }
}

export function pointIn(row: TableRow, columns: PointColumns, condition: Condition): PointResult {
  const text = (field: string): string => row.cell(columns(field)) ?? '';
  const status = text('status').toLowerCase();
  const { given, value } = condition;

  const outputs = COEFFICIENTS.filter((field) => field !== given).map(text);
  const isMarkedFailed = outputs.some(Boolean) && outputs.every((cell) => cell === '' || FAILED.test(cell));
  if (status === 'timeout' || FAILED.test(status) || isMarkedFailed) {
    requireFlow(row, columns, condition, given === 'cl' ? value : undefined);
    const cause = text('cause').replace(/^'/, '') || 'Marked as failed in the imported table.';
    return { status: status === 'timeout' ? status : 'failed', cause };
  }
  if (!SOLVED.test(status) && status !== SOLVED_ONCE && status !== 'unconfirmed')
    throw fault(row, columns('status'), `${quoted(status)} is not a status. Write ok or failed.`);

  const coefficient = (field: Coefficient): number =>
    field === given && !condition.alphaOf && !text(field)
      ? value
      : numberIn(row, columns(field), KINDS[field]);
  const optional = (field: Output): number | undefined => statedNumber(row, columns(field), KINDS[field]);
  const result = {
    ...fieldsFor(COEFFICIENTS, coefficient),
    ...omitBy(fieldsFor(OPTIONAL_OUTPUTS, optional), isUndefined),
  };
  requireFlow(row, columns, condition, result.cl);
  // Solves that disagreed never count, and a history keeps their numbers however false.
  const falsehood = status === 'unconfirmed' ? null : falsehoodIn(result, condition);
  if (falsehood) throw new ContentFault(falsehood, row.line);
  requireTrips(row, columns, condition, result);
  return {
    status: status === SOLVED_ONCE ? 'converged' : status === 'unconfirmed' ? status : 'confirmed',
    ...result,
  };
}

/** The columns that a result fills: all but the one that its operating point sets. */
export function outputColumns(problem: Problem, points: PointColumns[]): Column[] {
  return points.flatMap((columns, index) => outputsAsked(problem, index).map(columns));
}
