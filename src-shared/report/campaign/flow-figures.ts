import { isEqual, uniqWith } from 'es-toolkit';
import type { Subject } from '../../campaign/events.ts';
import { rankName } from '../../campaign/nearest.ts';
import type { CampaignState } from '../../campaign/state.ts';
import { polarFigure, solvedCurve } from '../../figure/polar.ts';
import { pressureFigure, type Styled } from '../../figure/section.ts';
import { figureSvg } from '../../figure/svg.ts';
import type { Polar, Pressure } from '../../flow.ts';
import { sentences } from '../../format.ts';
import { pointName } from '../../problem/operating-points.ts';
import { noteOnBands } from '../../problem/point-columns.ts';
import { chartRow } from '../chart-row.ts';
import { type Content, figure, note } from '../markup.ts';

/** What is known of one section's flow, by operating point. */
export interface FlowData {
  subject: Subject;
  pressures: (Pressure | null)[] | null;
  polars: Polar[] | null;
}

export interface Flows {
  best: FlowData;
  baseline: FlowData | null;
  /** Why polars are missing, if any are. */
  polarFault: string | null;
}

const HEIGHT = 240;

/** The baseline first, so that the best is drawn over it. */
function paired(state: CampaignState, { best, baseline }: Flows): (Styled & FlowData)[] {
  return [
    ...(baseline ? [{ name: 'Baseline', color: 'baseline', dashed: true, ...baseline } as const] : []),
    { name: rankName(state), color: 'best', ...best },
  ];
}

export function pressureContent(state: CampaignState, flows: Flows): Content {
  const { problem } = state;
  const charts = problem.points.flatMap((_, place) => {
    const curves = paired(state, flows).flatMap(({ pressures, ...style }) =>
      pressures?.[place] ? { ...style, pressure: pressures[place] } : [],
    );
    return curves.length > 0 ? pressureFigure(curves, `Cp at ${pointName(problem, place)}`) : [];
  });
  if (charts.length === 0) return note('No pressure distribution came with these results.');
  const row = chartRow(figureSvg, charts, { height: HEIGHT, columns: charts.length % 3 === 0 ? 3 : 2 });
  return figure(
    'Pressure distribution',
    sentences('Suction is upwards', noteOnBands(problem) && 'A band is shown at its middle'),
    row,
  );
}

/** Operating points that lie on one polar share a figure. */
export function polarContent(state: CampaignState, flows: Flows): Content {
  const polars = flows.best.polars ?? [];
  const figures = uniqWith(polars, isEqual).map((polar) => {
    const places = [...polars.keys()].filter((place) => isEqual(polars[place], polar));
    const title = `Polar at ${places.map((place) => pointName(state.problem, place)).join(', ')}`;
    const curves = paired(state, flows).flatMap((each) =>
      each.polars ? { ...each, ...solvedCurve(state, each.subject, places[0], each.polars) } : [],
    );
    if (curves.every(({ points }) => points.length === 0)) return note(`${title}: no angle converged.`);
    const charts = (['drag', 'lift', 'moment'] as const).map((view) =>
      polarFigure(view, curves.toReversed()),
    );
    const caption =
      "Lines are XFOIL's confirmed solves; dots are the design points, and a band is shaded. Drag is shown near its least value.";
    return figure(title, caption, chartRow(figureSvg, charts, { height: HEIGHT }));
  });
  return [
    figures,
    flows.polarFault && note(`Polars are missing, as they could not be solved. ${flows.polarFault}`),
  ];
}
