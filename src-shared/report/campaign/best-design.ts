import { measureShape } from '../../airfoil/features.ts';
import type { Surfaces } from '../../airfoil/section.ts';
import { againstBaseline } from '../../campaign/baseline.ts';
import { nameResult } from '../../campaign/design-name.ts';
import { problemInForce } from '../../campaign/lock.ts';
import { describeNearest, rankName } from '../../campaign/nearest.ts';
import type { Observation } from '../../campaign/observation.ts';
import type { CampaignState } from '../../campaign/state.ts';
import { LIMIT_COLUMNS } from '../../figure/limits.ts';
import { pointsTable } from '../../figure/points.ts';
import { type Outline, sectionFigure } from '../../figure/section.ts';
import { figureSvg } from '../../figure/svg.ts';
import { formatFixed, formatObjective, formatPeak, formatPercent, sentences } from '../../format.ts';
import { allMargins } from '../../problem/assess.ts';
import { asShown } from '../../problem/margin.ts';
import { describeObjective } from '../../problem/objective.ts';
import { noteOnBands } from '../../problem/point-columns.ts';
import { designSpace } from '../../problem/space.ts';
import { describeTargets, targetMargins } from '../../problem/targets.ts';
import { chartRow } from '../chart-row.ts';
import { type Content, facts, figure, html, table } from '../markup.ts';

function headline(state: CampaignState, { index, design, outcome, evaluation }: Observation): Content {
  const { problem, baseline } = state;
  return facts({
    Design: `#${index + 1}: ${nameResult(state, design)}`,
    [describeObjective(problem).symbol]: html`<strong>${formatObjective(outcome.objective)}</strong>`,
    'Limits missed': describeNearest(state),
    Targets: describeTargets(targetMargins(problem, evaluation.points, baseline?.points ?? null)),
    'Against the baseline': againstBaseline(state)?.words,
  });
}

function outlines(state: CampaignState, { design }: Observation): Content {
  const { baseline, section, surfaces } = designSpace(state.problem);
  const drawn: (Outline & { surfaces: Surfaces })[] = [
    { name: rankName(state), color: 'best', section: section(design), surfaces: surfaces(design) },
    ...(baseline ? [{ ...baseline, color: 'baseline' as const, dashed: true }] : []),
  ];
  const rows = drawn.map(({ name, surfaces }) => ({ name, ...measureShape(surfaces) }));
  return figure(
    'Section',
    'True aspect, with any flap neutral. Lengths are percentages of the chord.',
    chartRow(figureSvg, [sectionFigure(drawn.toReversed(), 'The outline of the best design')]),
    table(rows, [
      { title: 'Section', cell: ({ name }) => name },
      { title: 'Thickness', cell: (shape) => formatPeak(shape.thickness, shape.thicknessPosition) },
      { title: 'Camber', cell: (shape) => formatPeak(shape.camber, shape.camberPosition) },
      { title: 'Nose radius', cell: (shape) => formatPercent(shape.noseRadius, 2) },
      { title: 'Trailing-edge angle', cell: (shape) => `${formatFixed(shape.trailingEdgeAngle, 1)}°` },
    ]),
  );
}

function byOperatingPoint(state: CampaignState, { index }: Observation): Content {
  const baseline = state.baseline ? [{ subject: 'baseline', name: 'Baseline' } as const] : [];
  const { rows, columns } = pointsTable(
    state,
    [{ subject: index, name: rankName(state) }, ...baseline],
    'best',
  );
  return figure(
    'At each operating point',
    sentences('Transition is given on the upper and the lower surface', noteOnBands(state.problem)),
    table(rows, columns),
  );
}

function limits(state: CampaignState, { design, outcome, evaluation }: Observation): Content {
  const { problem, baseline } = state;
  const margins = [
    ...allMargins(designSpace(problemInForce(state)), design, outcome),
    ...targetMargins(problem, evaluation.points, baseline?.points ?? null),
  ];
  if (margins.length === 0) return null;
  return figure(
    'Limits',
    'The margin is how far the design lies inside the limit.',
    table(asShown(margins), LIMIT_COLUMNS),
  );
}

export function bestDesignContent(state: CampaignState, best: Observation): Content {
  return [headline, outlines, byOperatingPoint, limits].map((part) => part(state, best));
}
