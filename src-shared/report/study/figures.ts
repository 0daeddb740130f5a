import { extent, max } from 'd3-array';
import { range } from 'es-toolkit';
import type { Point } from '../../airfoil/section.ts';
import { type Figure, GAP, namedAxis, type Series, type Span, steppedAxis } from '../../figure/figure.ts';
import { designAxis, landscapeFigure } from '../../figure/results.ts';
import { sectionFigure } from '../../figure/section.ts';
import { formatNumber, formatObjective } from '../../format.ts';
import { levelsOf } from '../../problem/grid.ts';
import { describeObjective, direction } from '../../problem/objective.ts';
import { designSpace } from '../../problem/space.ts';
import type { ArmResults, ArmScores, Spread, StudyResults } from '../../study/results.ts';
import { chartRow, type Draw } from '../chart-row.ts';
import { type Content, figure } from '../markup.ts';

type DrawnArm = ArmScores & { name: string; color: number };

const BOX_CAPTION = 'A box spans the quartiles, its whiskers the whole range; the dot is the mean.';
/** These keep lines apart on a grey printer, and past the last colour. */
const DASHES = [undefined, [6, 3], [2, 3], [8, 3, 2, 3], [4, 6], [14, 3]];

/** An arm keeps its colour whether or not the others have results yet. */
export function drawnArms(arms: ArmResults[]): DrawnArm[] {
  return arms.flatMap(({ name, scores }, color) => (scores ? [{ ...scores, name, color }] : []));
}

function boxFigure(title: string, boxes: (DrawnArm & { spread: Spread })[]): Figure {
  const half = Math.min(0.05 * boxes.length + 0.05, 0.3);
  const series = boxes.flatMap(({ color, spread: { quartiles, mean } }, row): Series[] => {
    const [least, lower, median, upper, most] = quartiles;
    const upright = (x: number): Point[] => [row - half, row + half].map((y) => [x, y]);
    const whisker = (...ends: number[]): Point[] => [GAP, ...ends.map((x): Point => [x, row])];
    const note = `The mean. Least, quartiles and most: ${quartiles.map((value) => formatNumber(value, 3)).join(', ')}`;
    return [
      {
        color,
        width: 1.2,
        fill: 0.18,
        points: [...upright(lower), ...upright(upper).reverse(), upright(lower)[0]],
      },
      { color, width: 1.2, points: [...whisker(least, lower), ...whisker(upper, most)] },
      { color, width: 2.4, points: upright(median) },
      { color: 'text', mark: 'dot', points: [[mean, row]], notes: [note] },
    ];
  });
  const names = boxes.map(({ name }) => name);
  return { label: `${title}, by method`, x: { title }, y: namedAxis('Method', names), series };
}

export function bestSectionContent(draw: Draw, { problem, best, poolName }: StudyResults): Content {
  if (!best) return null;
  const space = designSpace(problem);
  const title = poolName ? 'The best design in the pool' : 'The best design that any run found';
  const section = space.section(best.design);
  return figure(
    title,
    `${space.label(best.design)}, with ${describeObjective(problem).symbol} ${formatObjective(best.objective)}. The camber line is dashed. As the paper's Figure 1.`,
    chartRow(draw, [sectionFigure([{ name: 'Best', color: 'best', section, camberLine: true }], title)], {
      listed: [],
    }),
  );
}

export function landscapeContent(draw: Draw, { problem, axes, landscape, poolName }: StudyResults): Content {
  if (!landscape) return null;
  const plane = [axes[landscape.x], axes[landscape.y]];
  const [x, y] = plane.map(levelsOf);
  const name = describeObjective(problem).symbol;
  const [low = 0, high = 0] = extent(
    landscape.panels.flatMap(({ cells }) => cells.flat()),
    (value) => value,
  );
  const span: Span = direction(problem) > 0 ? [low, high] : [high, low];
  const charts = landscape.panels.map(({ title, cells, best }) => ({
    title,
    ...landscapeFigure(title || name, plane, { name, color: 'accent', x, y, values: cells, span }, [
      { name: 'Best', mark: 'star', color: 'text', points: best ? [[x[best.column], y[best.row]]] : [] },
    ]),
  }));
  const source = poolName
    ? 'A blank cell has no feasible result.'
    : 'Only designs that this study solved are known; the rest is blank.';
  return figure(
    'The landscape',
    `The star is the best design. ${source} As the paper's Figure 2.`,
    chartRow(draw, charts, { height: charts.length === 3 ? 220 : 280, listed: [] }),
  );
}

export function convergenceContent(draw: Draw, arms: DrawnArm[]): Content {
  const curves: Figure = {
    label: 'Mean S* against designs after the starts',
    x: steppedAxis('Designs after the starts', 0, max(arms, ({ curve }) => curve.length - 1) ?? 0, 1),
    y: { title: 'Mean S*' },
    series: arms.toReversed().map(({ name, color, curve }) => ({
      name,
      color,
      dash: DASHES[color % DASHES.length],
      mark: curve.length === 1 ? 'dot' : undefined,
      points: [...curve.entries()],
    })),
  };
  const finals = arms.map((arm) => ({ ...arm, spread: arm.final }));
  return figure(
    'Convergence and final scores',
    `${BOX_CAPTION} As the paper's Figures 8 and 10.`,
    chartRow(draw, [curves, boxFigure('Final S*', finals)], { height: 290 }),
  );
}

export function startsContent(draw: Draw, { axes }: StudyResults, arms: DrawnArm[]): Content {
  const name = 'Share of starts (%)';
  const span: Span = [0, Math.round(100 * (max(arms.flatMap(({ startShares }) => startShares.flat())) ?? 1))];
  const names = arms.map((arm) => arm.name);
  const charts = axes.map((axis, place): Figure => {
    const values = arms.map(({ startShares }) => startShares[place].map((share) => 100 * share));
    return {
      label: `Share of starts over ${axis.label}, by method`,
      x: designAxis(axis),
      y: namedAxis('Method', names),
      field: { name, color: 'accent', x: levelsOf(axis), y: range(arms.length), values, span },
      series: [],
    };
  });
  return figure(
    'Where the starts lie',
    "How often each value was chosen, over all sets of starts. As the paper's Figure 9.",
    chartRow(draw, charts, { columns: 2 }),
  );
}

export function stepsContent(draw: Draw, arms: DrawnArm[]): Content {
  const boxes = arms.flatMap((arm) => (arm.steps ? [{ ...arm, spread: arm.steps }] : []));
  if (boxes.length === 0) return null;
  return figure(
    'Steps between consecutive picks',
    `Euclidean distance, with each variable scaled from 0 to 1. ${BOX_CAPTION} As the paper's Figure 11.`,
    chartRow(draw, [boxFigure('Step size', boxes)], { height: 110 }),
  );
}
