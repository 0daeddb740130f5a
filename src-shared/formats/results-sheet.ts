import { attempt } from 'es-toolkit';
import type { Subject } from '../campaign/events.ts';
import { nextStep } from '../campaign/progress.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf } from '../campaign/subject.ts';
import type { PointResult } from '../flow.ts';
import { MAX_DESIGNS } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { writeCsv } from './csv.ts';
import { pointColumn } from './history-csv.ts';
import { readTable, type TableRow } from './read-table.ts';
import { MAX_TABLE_MEGABYTES, outputColumns, pointColumnsOf, pointIn } from './result-cells.ts';
import { ContentFault, naming, plainText, quoted } from './text.ts';

const DESIGN_COLUMN = ['design'];

export interface SheetRow {
  subject: Subject;
  points: PointResult[];
}

export function waitingSubjects(state: CampaignState): Subject[] {
  if (nextStep(state) === 'enter-baseline') return ['baseline'];
  return state.pending.filter(({ known }) => !known).map(({ index }) => index);
}

/** A form to fill in: a row for each design that waits, with its test conditions and empty results. */
export function blankSheet(state: CampaignState): string {
  const { problem } = state;
  const fields = ['re', ...(problem.shape.flap ? ['flap'] : []), 'alpha', 'cl', 'cd', 'cm'];
  const header = problem.points.flatMap((_, point) =>
    fields.map((field) => pointColumn(problem, field, point)),
  );
  const rows = waitingSubjects(state).map((subject) => [
    subject === 'baseline' ? subject : subject + 1,
    ...conditionsOf(state, subject).flatMap(({ re, flap, given, value }) => {
      const set: Record<string, number> = { re, flap: flap?.angle ?? 0, [given]: value };
      return fields.map((field) => set[field]);
    }),
  ]);
  return writeCsv([[...DESIGN_COLUMN, ...header], ...rows]);
}

/** Whether a table names its designs by their numbers in a campaign, and not by their variables. */
export function isSheet(text: string, { problem }: CampaignState): boolean {
  const has = (names: string[]): boolean =>
    !attempt(() =>
      readTable(
        text,
        names.map((name) => [name]),
        MAX_DESIGNS,
      ),
    )[0];
  return has(DESIGN_COLUMN) && !has(designSpace(problem).variables.map(({ name }) => name));
}

function subjectIn(row: TableRow, state: CampaignState): Subject {
  const text = row.cell(DESIGN_COLUMN) ?? '';
  if (/^baseline$/i.test(text) && state.problem.shape.baseline) return 'baseline';
  const number = /^#?\s*\d+$/.test(text) ? Number(text.replace('#', '')) : 0;
  if (number >= 1 && number <= state.observations.length + state.pending.length) return number - 1;
  throw new ContentFault(`column design: the campaign has no design ${quoted(text)}.`, row.line);
}

/** Rows that are not filled in yet are passed over, as are lines of units or notes. */
export function readSheet(text: string, state: CampaignState, fileName: string): SheetRow[] {
  return naming(fileName, () => {
    const points = state.problem.points.map((_, index) => pointColumnsOf(state.problem, index));
    const outputs = outputColumns(state.problem, points);
    const isFilledIn = (row: TableRow): boolean =>
      [...outputs, points[0]('status')].some((column) => row.cell(column)) &&
      [DESIGN_COLUMN, ...outputs].some((column) => /\d|baseline/i.test(row.cell(column) ?? ''));
    const listed = new Set<Subject>();
    return readTable(plainText(text, fileName, MAX_TABLE_MEGABYTES), [DESIGN_COLUMN, ...outputs], MAX_DESIGNS)
      .filter(isFilledIn)
      .map((row) => {
        const subject = subjectIn(row, state);
        if (listed.has(subject))
          throw new ContentFault('this design is listed twice. Keep one row for it.', row.line);
        listed.add(subject);
        const conditions = conditionsOf(state, subject);
        return {
          subject,
          points: conditions.map((condition, index) => pointIn(row, points[index], condition)),
        };
      });
  });
}
