import { extent, max } from 'd3-array';
import type { Point } from '../../airfoil/section.ts';
import { camberLineOf } from '../../airfoil/surfaces.ts';
import { axisTitle, formatObjective } from '../../format.ts';
import { describeObjective, direction } from '../../problem/objective.ts';
import { designSpace } from '../../problem/space.ts';
import { binLabels } from '../../study/bins.ts';
import type { ArmResults, ArmScores, StudyResults } from '../../study/results.ts';
import { boxChart } from '../charts/boxes.ts';
import { legend, type Span, WIDTHS } from '../charts/frame.ts';
import { heatChart, heatKey } from '../charts/heat.ts';
import { lineChart, outlineChart } from '../charts/lines.ts';
import { type Content, figure, row } from '../markup.ts';
import { PENS, type Pen, seriesPen } from '../style.ts';

export interface DrawnArm extends ArmScores {
  name: string;
  pen: Pen;
}

const BOX_CAPTION = 'A box spans the quartiles, its whiskers the whole range; the dot is the mean.';

/** An arm keeps its pen whether or not the others have results yet. */
export function drawnArms(arms: ArmResults[]): DrawnArm[] {
  return arms.flatMap(({ name, scores }, place) =>
    scores ? [{ ...scores, name, pen: seriesPen(place) }] : [],
  );
}

export function bestSectionFigure({ problem, best, poolName }: StudyResults): Content {
  if (!best) return null;
  const space = designSpace(problem);

  return figure(
    poolName ? 'The best design in the pool' : 'The best design that any run found',
    `${space.label(best.design)}, with ${describeObjective(problem).symbol} ${formatObjective(best.objective)}. The camber line is dashed. As the paper's Figure 1.`,
    outlineChart([
      { name: 'Camber line', pen: PENS.baseline, points: camberLineOf(space.surfaces(best.design)) },
      { name: 'Section', pen: PENS.best, points: space.section(best.design) },
    ]),
  );
}

export function landscapeFigure({ problem, axes, landscape, poolName }: StudyResults): Content {
  if (!landscape) return null;
  const [x, y] = [landscape.x, landscape.y].map((place) => {
    const axis = axes[place];
    return { title: axisTitle(axis), labels: binLabels(axis) };
  });
  const [low = 0, high = 0] = extent(
    landscape.panels.flatMap(({ cells }) => cells.flat()),
    (value) => value,
  );
  const span: Span = direction(problem) > 0 ? [low, high] : [high, low];
  const columns = landscape.panels.length;
  const charts = landscape.panels.map(({ title, cells, best }) =>
    heatChart(
      {
        title,
        x,
        y: { ...y, labels: y.labels.toReversed() },
        cells: cells.toReversed(),
        span,
        star: best ? { column: best.column, row: cells.length - 1 - best.row } : undefined,
      },
      [WIDTHS.whole, WIDTHS.half, WIDTHS.third][columns - 1],
      columns === 3 ? 175 : 240,
    ),
  );
  const source = poolName
    ? 'A blank cell has no feasible result.'
    : 'Only designs that this study solved are known; the rest is blank.';
  return figure(
    'The landscape',
    `The star is the best design. ${source} As the paper's Figure 2.`,
    heatKey(describeObjective(problem).symbol, span),
    row(columns, charts),
  );
}

export function convergenceFigure(arms: DrawnArm[]): Content {
  const height = 300;
  const curves = arms.map((arm) => ({
    ...arm,
    points: arm.curve.map((score, designs): Point => [designs, score]),
  }));
  const last = max(arms, ({ curve }) => curve.length - 1) || 1;
  return figure(
    'Convergence and final scores',
    `${BOX_CAPTION} As the paper's Figures 8 and 10.`,
    legend(arms),
    row(2, [
      lineChart(curves, {
        x: { title: 'Designs after the starts', whole: true, span: [0, last] },
        y: { title: 'Mean S*' },
        height,
      }),
      boxChart(
        arms.map((arm) => ({ ...arm, spread: arm.final })),
        'Final S*',
        WIDTHS.half,
        height,
      ),
    ]),
  );
}

export function startsFigure({ axes }: StudyResults, arms: DrawnArm[]): Content {
  const span: Span = [0, Math.round(100 * (max(arms.flatMap(({ startShares }) => startShares.flat())) ?? 1))];
  const charts = axes.map((axis, place) =>
    heatChart(
      {
        title: '',
        x: { title: axisTitle(axis), labels: binLabels(axis) },
        y: { labels: arms.map(({ name }) => name) },
        cells: arms.map(({ startShares }) => startShares[place].map((share) => 100 * share)),
        span,
      },
      WIDTHS.half,
      19 * arms.length,
    ),
  );
  return figure(
    'Where the starts lie',
    "How often each value was chosen, over all sets of starts. As the paper's Figure 9.",
    heatKey('Share of starts (%)', span),
    row(2, charts),
  );
}

export function stepsFigure(arms: DrawnArm[]): Content {
  const boxes = arms.flatMap((arm) => (arm.steps ? [{ ...arm, spread: arm.steps }] : []));
  if (boxes.length === 0) return null;
  return figure(
    'Steps between consecutive picks',
    `Euclidean distance, with each variable scaled from 0 to 1. ${BOX_CAPTION} As the paper's Figure 11.`,
    boxChart(boxes, 'Step size', WIDTHS.whole),
  );
}
