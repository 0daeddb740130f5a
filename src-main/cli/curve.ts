import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { type CurvePoint, curveOf } from '../../src-shared/tradeoff/curve.ts';
import { hasTradeoff, type Traded } from '../../src-shared/tradeoff/sweep.ts';
import { curveColumns, curveTitle, describeGaps } from '../../src-shared/tradeoff/views.ts';
import { table } from './output.ts';

function pointJson({ index, evaluation, ...point }: CurvePoint): object {
  return { ...point, number: index === null ? null : index + 1, points: evaluation.points };
}

export function curveJson(state: Traded, curve = curveOf(state)): object {
  const { point, ...sweep } = state.tradeoff.sweep;
  return { ...sweep, point: point === undefined ? undefined : point + 1, points: curve.map(pointJson) };
}

export function curveInWords(state: Traded, curve = curveOf(state)): string {
  const columns = curveColumns(state);
  const rows = curve.map((point) => columns.map(({ cell }) => cell(point)));
  const header = columns.map(({ title }) => title);
  return [
    `${curveTitle(state)}, of confirmed designs:`,
    rows.length > 0 && table(header, rows),
    describeGaps(state, curve),
  ]
    .filter(Boolean)
    .join('\n');
}

/** What `replay` adds for a campaign that has a curve. */
export function replayedCurve(state: CampaignState): { json: object | null; lines: string[] } {
  if (!hasTradeoff(state)) return { json: null, lines: [] };
  const curve = curveOf(state);
  return { json: curveJson(state, curve), lines: ['', curveInWords(state, curve)] };
}
