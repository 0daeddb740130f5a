import { isEqual, uniqWith, zip } from 'es-toolkit';
import type { Point } from '../../airfoil/section.ts';
import type { Polar, Pressure, SolvedPoint } from '../../flow.ts';
import { isTrusted } from '../../flow.ts';
import { pointName } from '../../problem/operating-points.ts';
import type { Problem } from '../../problem/schema.ts';
import { legend, type Span, spanOf, WIDTHS } from '../charts/frame.ts';
import { lineChart, type Series } from '../charts/lines.ts';
import { type Content, figure, note, row } from '../markup.ts';
import { PENS } from '../style.ts';

/** What is known of one section's flow, by operating point. */
export interface FlowData {
  pressures: (Pressure | null)[] | null;
  polars: Polar[] | null;
}

export interface Flows {
  best: FlowData;
  baseline: FlowData | null;
  /** Why polars are missing, if any are. */
  polarFault: string | null;
}

/** Past this multiple of the least drag, a section has stalled, and the bucket would shrink to a sliver. */
const DRAG_SHOWN = 5;

/** The baseline first, so that the best is drawn over it. */
function paired({ best, baseline }: Flows, pointsOf: (data: FlowData) => Point[]): Series[] {
  return [
    { name: 'Baseline', pen: PENS.baseline, points: baseline ? pointsOf(baseline) : [] },
    { name: 'Best', pen: PENS.best, points: pointsOf(best) },
  ].filter(({ points }) => points.length > 0);
}

export function pressureFigure(problem: Problem, flows: Flows): Content {
  const panels = problem.points
    .map((_, place) => ({
      title: `Cp at ${pointName(problem, place)}`,
      series: paired(flows, ({ pressures }) =>
        zip(pressures?.[place]?.x ?? [], pressures?.[place]?.cp ?? []),
      ),
    }))
    .filter(({ series }) => series.length > 0);
  if (panels.length === 0) return note('No pressure distribution came with these results.');
  const columns = panels.length % 3 === 0 ? 3 : 2;
  const charts = panels.map(({ title, series }) => {
    const span = spanOf(series.flatMap(({ points }) => points.map(([, cp]) => cp))).reverse() as Span;
    const width = columns === 3 ? WIDTHS.third : WIDTHS.half;
    return lineChart(series, { x: { title: 'x/c', span: [0, 1] }, y: { title, span }, width, height: 250 });
  });
  return figure(
    'Pressure distribution',
    'Suction is upwards.',
    legend(panels[0].series.toReversed()),
    row(columns, charts),
  );
}

function polarFigure(flows: Flows, place: number, title: string): Content {
  const confirmed = ({ polars }: FlowData): SolvedPoint[] => polars?.[place]?.points.filter(isTrusted) ?? [];
  const mostDrag = DRAG_SHOWN * Math.min(...confirmed(flows.best).map(({ cd }) => cd));
  const drag = paired(flows, (data) =>
    confirmed(data)
      .filter(({ cd }) => cd <= mostDrag)
      .map(({ cd, cl }) => [cd, cl]),
  );
  const lift = paired(flows, (data) => confirmed(data).map(({ alpha, cl }) => [alpha, cl]));
  const moment = paired(flows, (data) => confirmed(data).map(({ alpha, cm }) => [alpha, cm]));
  if (lift.length === 0) return note(`${title}: no angle converged.`);
  const chart = (series: Series[], y: string, x: string): Content =>
    lineChart(series, { x: { title: x }, y: { title: y }, width: WIDTHS.third, height: 250 });
  return figure(
    title,
    `Solved by XFOIL; confirmed points only. Drag is shown up to ${DRAG_SHOWN} times its least value.`,
    legend(lift.toReversed()),
    row(3, [chart(drag, 'CL', 'CD'), chart(lift, 'CL', 'α (°)'), chart(moment, 'CM', 'α (°)')]),
  );
}

/** Operating points that lie on one polar share a figure. */
export function polarFigures(problem: Problem, flows: Flows): Content {
  const polars = flows.best.polars ?? [];
  const figures = uniqWith(polars, isEqual).map((polar) => {
    const places = [...polars.keys()].filter((place) => isEqual(polars[place], polar));
    return polarFigure(
      flows,
      places[0],
      `Polar at ${places.map((place) => pointName(problem, place)).join(', ')}`,
    );
  });
  return [
    figures,
    flows.polarFault && note(`Polars are missing, as they could not be solved. ${flows.polarFault}`),
  ];
}
