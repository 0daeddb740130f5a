import { isEqual, uniqWith } from 'es-toolkit';
import type { Subject } from '../../campaign/events.ts';
import { rankName } from '../../campaign/nearest.ts';
import type { CampaignState } from '../../campaign/state.ts';
import { sectionOf } from '../../campaign/subject.ts';
import { dragPartsFigure, flowFigure, frictionFigure, shapeFactorFigure } from '../../figure/layer.ts';
import { polarFigure, solvedCurve } from '../../figure/polar.ts';
import { pressureFigure, type Styled } from '../../figure/section.ts';
import { figureSvg } from '../../figure/svg.ts';
import type { Polar, Pressure } from '../../flow.ts';
import { sentences } from '../../format.ts';
import type { Check } from '../../given-up/check.ts';
import { weightedPoints } from '../../given-up/probes.ts';
import { middleLayer, type PointLayers } from '../../layer/layer.ts';
import { layerColumns } from '../../layer/words.ts';
import { pointName } from '../../problem/operating-points.ts';
import { noteOnBands } from '../../problem/point-columns.ts';
import { chartRow } from '../chart-row.ts';
import { type Content, figure, note, table } from '../markup.ts';

/** What is known of one section's flow, by operating point. */
export interface FlowData {
  subject: Subject;
  pressures: (Pressure | null)[] | null;
  polars: Polar[] | null;
  layers: (PointLayers | null)[];
}

export interface Flows {
  best: FlowData;
  baseline: FlowData | null;
  /** Solved for the report, where the log has none of the best. */
  check: Check | null;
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

/** A figure for each point that counts in the objective, with a row of its table for each layer along a band. */
export function layerContent(state: CampaignState, flows: Flows): Content {
  const { problem } = state;
  return weightedPoints(problem).map((place) => {
    const curves = paired(state, flows).flatMap(({ subject, name, color, layers: { [place]: layers } }) => {
      const layer = middleLayer(layers);
      return layers && layer
        ? { name, color, layer, layers, section: sectionOf(state, subject, place).section }
        : [];
    });
    if (curves.length === 0) return null;
    const isBand = curves.some(({ layers }) => layers.length > 1);
    const rows = curves.toReversed().flatMap(({ name, layers }) => layers.map((layer) => ({ name, layer })));
    return figure(
      `Flow at ${pointName(problem, place)}`,
      sentences(
        "XFOIL's boundary layer. The flow is reversed where Cf is negative",
        'Friction and pressure add up to CD, and so do the two surfaces, which share it by Squire and Young',
        isBand && 'The section, Cf and H are those at the middle of the band',
      ),
      chartRow(figureSvg, [flowFigure(curves)]),
      chartRow(figureSvg, [frictionFigure(curves), shapeFactorFigure(curves)], { height: HEIGHT }),
      isBand && chartRow(figureSvg, [dragPartsFigure(curves)], { height: HEIGHT }),
      table(rows, [{ title: 'Section', cell: ({ name }) => name }, ...layerColumns<(typeof rows)[number]>()]),
    );
  });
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
