import { attempt } from 'es-toolkit';
import { designCount } from '../campaign/designs.ts';
import type { Subject } from '../campaign/events.ts';
import { heldPoints } from '../campaign/held.ts';
import type { EarlierResult, Measurement } from '../campaign/measurement.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf, designOf, subjectPhrase } from '../campaign/subject.ts';
import { type Condition, isSolved, type PointResult } from '../flow.ts';
import { formatNumber } from '../format.ts';
import type { Axis, Design } from '../problem/design.ts';
import { evaluatorName, evaluatorOf } from '../problem/evaluators.ts';
import { ROUNDING, snapperOf } from '../problem/grid.ts';
import { outputsAsked, pointsLacking } from '../problem/needs.ts';
import { hasBands } from '../problem/operating-points.ts';
import { possibleRange } from '../problem/possible-range.ts';
import { MAX_DESIGNS, type Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { type Column, holdsNumber, readTable, type TableRow } from './read-table.ts';
import {
  fault,
  MAX_TABLE_MEGABYTES,
  notTheProblems,
  numberIn,
  outputColumns,
  type PointColumns,
  pointColumnsOf,
  pointIn,
  statedNumber,
} from './result-cells.ts';
import { type SectionColumn, sectionColumns, sectionValues } from './section-columns.ts';
import { ContentFault, foldName, naming, plainText, quoted } from './text.ts';
import { readTypedNumber } from './typed-number.ts';

const NUMBER_COLUMN = ['design'];

/** Where a problem's values stand in a table. */
interface Layout {
  problem: Problem;
  variables: { axis: Axis; column: Column }[];
  section: SectionColumn[];
  points: PointColumns[];
  outputs: Column[];
}

function layoutOf(problem: Problem): Layout {
  if (hasBands(problem))
    throw new ContentFault(
      'the problem has a band, and a row cannot say what holds all across one. To go on from earlier results, fork their campaign or carry them over.',
    );
  const points = problem.points.map((_, index) => pointColumnsOf(problem, index));
  const settings = points.flatMap((columns) => ['alpha', 'cl', 'flap'].map(columns));
  const variables = designSpace(problem).variables.map((axis) => ({
    axis,
    column: settings.find(([name]) => name === axis.name) ?? [axis.name],
  }));
  return {
    problem,
    variables,
    section: sectionColumns(problem),
    points,
    outputs: outputColumns(problem, points),
  };
}

/** A history numbers the designs of the campaign that wrote it, which may be any. */
function isHistory(row: TableRow): boolean {
  return row.cell(['chosenBy']) !== undefined;
}

/** The first column in which a row describes another section than this design's. */
function mismatchIn(row: TableRow, { problem, section }: Layout, design: Design): ContentFault | null {
  const stated = section.filter(({ name }) => row.cell([name]));
  const values = stated.length > 0 ? sectionValues(problem, design) : {};
  for (const { name, min, max, step, unit } of stated) {
    const value = numberIn(row, [name], { min: min - (max - min), max: max + (max - min), unit });
    const decimals = String(value).split('.')[1]?.length ?? 0;
    const rounding = step ? 0 : Math.min(ROUNDING.most * (max - min), 0.5 * 10 ** -decimals);
    if (Math.abs(value - values[name]) > rounding + ROUNDING.least * (max - min))
      return notTheProblems(row, [name], String(value), values[name]);
  }
  return null;
}

/** A value beyond the bounds or between the steps is kept as it is: it still tells of the landscape. */
function variableIn(row: TableRow, column: Column, axis: Axis): number {
  const { min, max } = possibleRange(axis);
  const value = numberIn(row, column, { min, max, unit: axis.unit });
  if (value < min || value > max)
    throw fault(
      row,
      column,
      `${value} is outside the range from ${formatNumber(min)} to ${formatNumber(max)}.`,
    );
  const snapped = snapperOf(axis)(value);
  return Math.abs(snapped - value) <= ROUNDING.least * (axis.max - axis.min) ? snapped : value;
}

/** Histories of format 1 state neither trips nor a scaling of Re. */
function requireStatedFlow(
  row: TableRow,
  columns: PointColumns,
  { tripTop, tripBottom, reScaling }: Condition,
): void {
  if (!isHistory(row) || row.cell(columns('tripTop')) !== undefined) return;
  if (tripTop === 1 && tripBottom === 1 && reScaling === 'fixed') return;
  throw new ContentFault(
    'this history does not state its trips or how its Re was scaled, and the problem sets them. Save it again from its campaign.',
  );
}

function resultsIn(row: TableRow, layout: Layout, conditions: Condition[]): Omit<EarlierResult, 'design'> {
  // What XFOIL gave elsewhere is confirmed here before it can be the best, as its own results are.
  const { problem } = layout;
  const isRepeatable = evaluatorOf(problem).cheap && row.cell(['source']) === evaluatorName(problem);
  const points = layout.points.map((columns, index): PointResult => {
    requireStatedFlow(row, columns, conditions[index]);
    const point = pointIn(row, columns, conditions[index]);
    return isRepeatable && point.status === 'confirmed' ? { ...point, status: 'converged' } : point;
  });
  const vouched =
    isRepeatable || layout.points.every((columns) => /^confirmed$/i.test(row.cell(columns('status')) ?? ''));
  return { points, ...(vouched && { vouched }) };
}

function byVariables(row: TableRow, layout: Layout): EarlierResult {
  const design = Object.fromEntries(
    layout.variables.map(({ axis, column }) => [axis.name, variableIn(row, column, axis)]),
  );
  const mismatch = mismatchIn(row, layout, design);
  if (mismatch) throw mismatch;
  return { design, ...resultsIn(row, layout, designSpace(layout.problem).conditions(design)) };
}

function subjectIn(row: TableRow, state: CampaignState): Subject | null {
  const text = row.cell(NUMBER_COLUMN) ?? '';
  if (/^baseline$/i.test(text)) return state.problem.shape.baseline ? 'baseline' : null;
  const { value = 0 } = readTypedNumber(text.replace(/^#/, ''), { whole: true });
  return Number.isInteger(value) && value >= 1 && value <= designCount(state) ? value - 1 : null;
}

/** Why a row is not about the design whose number it bears, if it is not. */
function misnumbering(row: TableRow, layout: Layout, state: CampaignState): ContentFault | Subject {
  const subject = subjectIn(row, state);
  if (subject === null)
    return fault(row, NUMBER_COLUMN, `the campaign has no design ${quoted(row.cell(NUMBER_COLUMN) ?? '')}.`);
  const design = designOf(state, subject);
  const label = row.cell(['section']);
  const isOther = design
    ? mismatchIn(row, layout, design) !== null
    : Boolean(label) && foldName(label ?? '') !== foldName(designSpace(state.problem).baseline?.name ?? '');
  if (!isOther) return subject;
  return new ContentFault(
    `this row describes another section than ${subjectPhrase(subject)}. Is it a sheet of another campaign?`,
    row.line,
  );
}

function hasSettingsOf(row: TableRow, { variables }: Layout, design: Design | null): boolean {
  return variables.every(({ axis, column }) => {
    const stated = statedNumber(row, column, { ...possibleRange(axis), unit: axis.unit });
    return (
      !design ||
      stated === undefined ||
      Math.abs(stated - design[axis.name]) <= ROUNDING.most * (axis.max - axis.min)
    );
  });
}

/** A row that gives its variables needs no number, and keeps one only where the two agree. */
function measurementIn(row: TableRow, layout: Layout, state: CampaignState): Measurement {
  const givesVariables = layout.variables.every(({ column }) => row.cell(column));
  const isNumbered = Boolean(row.cell(NUMBER_COLUMN)) && !isHistory(row);
  if (!isNumbered || (givesVariables && !evaluatorOf(state.problem).byHand)) return byVariables(row, layout);
  const subject = misnumbering(row, layout, state);
  if (subject instanceof ContentFault) {
    if (givesVariables) return byVariables(row, layout);
    throw subject;
  }
  if (givesVariables && !hasSettingsOf(row, layout, designOf(state, subject)))
    return byVariables(row, layout);
  return { subject, ...resultsIn(row, layout, conditionsOf(state, subject)) };
}

/** A sheet's rows that are not filled in yet are passed over, as are a history's incomplete ones, lines of units, notes and repeated headers. */
function readRows<Result extends Measurement>(
  rows: TableRow[],
  { problem, variables, outputs, points }: Layout,
  read: (row: TableRow) => Result,
): Result[] {
  const { key } = designSpace(problem);
  const keys = [NUMBER_COLUMN, ...variables.map(({ column }) => column), ...outputs];
  const isFilledIn = (row: TableRow): boolean =>
    [...outputs, ...points.map((columns) => columns('status'))].some((column) => row.cell(column));
  const firstLines = new Map<Subject | string, number>();
  return rows
    .filter((row) => !points.some((columns) => row.cell(columns('status')) === 'unsolved'))
    .filter((row) => !['incomplete', 'unchecked'].includes(row.cell(['outcome']) ?? ''))
    .filter((row) => holdsNumber(row, keys) && (isFilledIn(row) || !row.cell(NUMBER_COLUMN)))
    .map((row) => {
      const result: Measurement = read(row);
      const identity = 'subject' in result ? result.subject : key(result.design);
      const earlier = firstLines.get(identity);
      if (earlier)
        throw new ContentFault(`this design is also on line ${earlier}. Keep one row for it.`, row.line);
      firstLines.set(identity, row.line);
      return result as Result;
    });
}

function rowsByVariables(text: string, { variables, outputs }: Layout): TableRow[] {
  return readTable(text, [...variables.map(({ column }) => column), ...outputs], MAX_DESIGNS);
}

/** Reads an exported history, or a table of measurements with a row for each design. */
export function readResultsCsv(
  text: string,
  problem: Problem,
  fileName: string = 'The table',
): EarlierResult[] {
  return naming(fileName, () => {
    const layout = layoutOf(problem);
    const rows = rowsByVariables(plainText(text, fileName, MAX_TABLE_MEGABYTES), layout);
    const results = readRows(rows, layout, (row) => byVariables(row, layout));
    if (results.length === 0) throw new ContentFault('there are no results under the column names.');
    return results;
  });
}

/** A sheet states what is known from an earlier brief. Until something is added to that, the row is not filled in. */
function holdsOnlyWhatIsKnown(row: TableRow, { problem, points }: Layout, state: CampaignState): boolean {
  const subject = subjectIn(row, state);
  const held = subject === null ? [] : heldPoints(state, subject);
  const blanks = pointsLacking(problem, held).flatMap((point) => {
    const result = held[point];
    const lacking = outputsAsked(problem, point).filter(
      (output) => !isSolved(result) || result[output] === undefined,
    );
    return [...lacking, 'status'].map(points[point]);
  });
  return blanks.length > 0 && !blanks.some((column) => row.cell(column));
}

/** As `readResultsCsv`, but a row may also name one of the campaign's designs by its number. */
export function readCampaignResults(text: string, state: CampaignState, fileName: string): Measurement[] {
  return naming(fileName, () => {
    const layout = layoutOf(state.problem);
    const plain = plainText(text, fileName, MAX_TABLE_MEGABYTES);
    const [, numbered] = attempt(() => readTable(plain, [NUMBER_COLUMN], MAX_DESIGNS));
    const isSheet = numbered !== null && !numbered.some(isHistory);
    const rows = isSheet
      ? readTable(plain, [NUMBER_COLUMN, ...layout.outputs], MAX_DESIGNS)
      : rowsByVariables(plain, layout);
    const touched = rows.filter((row) => !isSheet || !holdsOnlyWhatIsKnown(row, layout, state));
    return readRows(touched, layout, (row) => measurementIn(row, layout, state));
  });
}
