import { meanOver, samplesIn } from '../band.ts';
import type { Subject } from '../campaign/events.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf, evaluationOf } from '../campaign/subject.ts';
import type { Evaluation } from '../evaluation.ts';
import { isSolved, isTrusted, type PointResult } from '../flow.ts';
import { formatChange, formatFixed, NO_VALUE } from '../format.ts';
import type { Tone } from '../palette.ts';
import { sourceOf } from '../problem/evaluators.ts';
import { pointTitle } from '../problem/operating-points.ts';
import { noteOnBands, pointColumns } from '../problem/point-columns.ts';
import type { Column } from './table.ts';

interface Named {
  subject: Subject;
  name: string;
}

interface Row extends Named {
  point: number;
  evaluation: Evaluation | null;
  result?: PointResult;
}

const SOLVES = { converged: 'solved once', unconfirmed: 'unconfirmed' };

function standingOf({ evaluation, result }: Row): string {
  if (!evaluation || !result) return 'No result yet.';
  if (!isSolved(result)) return result.cause;
  return result.status === 'confirmed' ? sourceOf(evaluation).provenance.cell : SOLVES[result.status];
}

/** A design's results at each operating point, each over that of the section which it is set against. */
export function pointsTable(
  state: CampaignState,
  pair: Named[],
  color: Tone,
): { rows: Row[]; columns: Column<Row>[] } {
  const { problem } = state;
  const rows = problem.points.flatMap((_, point) =>
    pair.map((each): Row => {
      const evaluation = evaluationOf(state, each.subject);
      return { ...each, point, evaluation, result: evaluation?.points[point] };
    }),
  );
  const isReference = ({ subject }: Row): boolean => subject !== pair[0].subject;
  const tone = (row: Row): Tone | undefined => (isReference(row) ? 'neutral' : undefined);
  const dragChange = (row: Row): string => {
    const other = rows.find((each) => each.point === row.point && isReference(each))?.result;
    if (isReference(row) || !row.result || !other) return '';
    if (!isTrusted(row.result) || !isTrusted(other)) return '';
    return formatChange(
      meanOver(samplesIn(row.result), ({ cd }, place) => cd / samplesIn(other)[place].cd) - 1,
    );
  };
  const flap = ({ subject, point }: Row): string =>
    formatFixed(conditionsOf(state, subject)[point].flap?.angle ?? 0, 2);
  const columns: Column<Row>[] = [
    {
      title: 'Point',
      hint: noteOnBands(problem) ?? undefined,
      cell: ({ point }) => pointTitle(problem, point),
    },
    {
      title: 'Section',
      words: true,
      cell: ({ name }) => name.replaceAll(' ', '\u00a0'),
      tone: (row) => tone(row) ?? color,
    },
    ...(problem.shape.flap ? [{ title: 'Flap (°)', cell: flap, tone }] : []),
    ...pointColumns(problem).flatMap(({ title, cell, compared }): Column<Row>[] => [
      { title, tone, cell: ({ result }) => (result && isSolved(result) ? cell(result) : NO_VALUE) },
      ...(compared && pair.length > 1 ? [{ title: `Δ${title}`, cell: dragChange, strong: () => true }] : []),
    ]),
    {
      title: 'Result',
      words: true,
      cell: standingOf,
      detail: ({ result }) => (result && isSolved(result) ? result.doubt : undefined),
      tone: ({ result }) =>
        result && !isTrusted(result) && result.status !== 'unsolved' ? 'failed' : 'neutral',
    },
  ];
  return { rows, columns };
}
