import { measureShape } from '../../airfoil/features.ts';
import type { Surfaces } from '../../airfoil/section.ts';
import { againstBaseline } from '../../campaign/baseline.ts';
import type { Observation } from '../../campaign/observation.ts';
import type { CampaignState } from '../../campaign/state.ts';
import { conditionsOf } from '../../campaign/subject.ts';
import { LIMIT_COLUMNS } from '../../figure/limits.ts';
import { type Outline, sectionFigure } from '../../figure/section.ts';
import { figureSvg } from '../../figure/svg.ts';
import { isSolved, type PointResult, type SolvedPoint } from '../../flow.ts';
import {
  formatChange,
  formatFixed,
  formatObjective,
  formatPeak,
  formatPercent,
  NO_VALUE,
} from '../../format.ts';
import { allMargins } from '../../problem/assess.ts';
import { describeObjective } from '../../problem/objective.ts';
import { pointName } from '../../problem/operating-points.ts';
import { pointColumns } from '../../problem/point-columns.ts';
import { designSpace } from '../../problem/space.ts';
import { chartRow } from '../chart-row.ts';
import { type Content, facts, figure, html, table } from '../markup.ts';

function change(value: number, reference: number): string {
  return formatChange((value - reference) / Math.abs(reference));
}

function headline(state: CampaignState, { index, design, outcome }: Observation): Content {
  const { problem } = state;
  return facts({
    Design: `#${index + 1}: ${designSpace(problem).label(design)}`,
    [describeObjective(problem).symbol]: html`<strong>${formatObjective(outcome.objective)}</strong>`,
    'Against the baseline': againstBaseline(state)?.words,
  });
}

function outlines({ problem }: CampaignState, { design }: Observation): Content {
  const { baseline, section, surfaces } = designSpace(problem);
  const drawn: (Outline & { surfaces: Surfaces })[] = [
    { name: 'Best', color: 'best', section: section(design), surfaces: surfaces(design) },
    ...(baseline ? [{ ...baseline, color: 'baseline' as const, dashed: true }] : []),
  ];
  const rows = drawn.map(({ name, surfaces }) => ({ name, ...measureShape(surfaces) }));
  return figure(
    'Section',
    'True aspect, with any flap neutral. Lengths are percentages of the chord.',
    chartRow(figureSvg, [sectionFigure('The outline of the best design', drawn.toReversed())]),
    table(rows, [
      { title: 'Section', cell: ({ name }) => name },
      { title: 'Thickness', cell: (shape) => formatPeak(shape.thickness, shape.thicknessPosition) },
      { title: 'Camber', cell: (shape) => formatPeak(shape.camber, shape.camberPosition) },
      { title: 'Nose radius', cell: (shape) => formatPercent(shape.noseRadius, 2) },
      { title: 'Trailing-edge angle', cell: (shape) => `${formatFixed(shape.trailingEdgeAngle, 1)}°` },
    ]),
  );
}

function byOperatingPoint(state: CampaignState, { design, evaluation }: Observation): Content {
  const { problem, baseline } = state;
  const space = designSpace(problem);
  const solved = (point?: PointResult): SolvedPoint | null => (point && isSolved(point) ? point : null);
  const rows = evaluation.points.flatMap((point, place) => {
    const reference = baseline?.points[place];
    const best = {
      at: pointName(problem, place),
      of: 'Best',
      flap: space.conditions(design)[place].flap,
      point: solved(point),
      against: reference?.status === 'confirmed' ? reference : null,
    };
    if (!reference) return [best];
    const doubt = reference.status === 'confirmed' ? '' : ` (${reference.status})`;
    const { flap } = conditionsOf(state, 'baseline')[place];
    return [best, { at: '', of: `Baseline${doubt}`, flap, point: solved(reference), against: null }];
  });
  type Row = (typeof rows)[number];
  const dragChange = ({ point, against }: Row): string =>
    point && against ? change(point.cd, against.cd) : '';
  return figure(
    'At each operating point',
    'Transition is given on the upper and the lower surface.',
    table(rows, [
      { title: 'Operating point', cell: ({ at }) => at },
      { title: 'Section', words: true, cell: ({ of }) => of },
      ...(problem.shape.flap
        ? [{ title: 'Flap (°)', cell: ({ flap }: Row) => formatFixed(flap?.angle ?? 0, 2) }]
        : []),
      ...pointColumns(problem).flatMap(({ title, cell, compared }) => [
        { title, cell: ({ point }: Row) => (point ? cell(point) : NO_VALUE) },
        ...(compared && baseline ? [{ title: `Change in ${title}`, cell: dragChange }] : []),
      ]),
    ]),
  );
}

function limits({ problem }: CampaignState, { design, outcome }: Observation): Content {
  const margins = allMargins(designSpace(problem), design, outcome);
  if (margins.length === 0) return null;
  return figure(
    'Limits',
    'The margin is how far the design lies inside the limit.',
    table(margins, LIMIT_COLUMNS),
  );
}

export function bestDesignContent(state: CampaignState, best: Observation): Content {
  return [headline, outlines, byOperatingPoint, limits].map((part) => part(state, best));
}
