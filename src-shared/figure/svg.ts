import { groups, pairs } from 'd3-array';
import { curveLinear, curveStepAfter, line } from 'd3-shape';
import { clamp, round, uniq, uniqBy } from 'es-toolkit';
import type { Point } from '../airfoil/section.ts';
import { formatNumber } from '../format.ts';
import { cssColor } from '../palette.ts';
import { type Content, html, type Markup } from '../report/markup.ts';
import {
  type Field,
  type Figure,
  type FramedFigure,
  framed,
  LINE_WIDTH,
  type Mark,
  type Series,
  shadeOf,
} from './figure.ts';
import { type Frame, frameOf, LINE_HEIGHT, nameLines, type Size, tickLabels, ticksOf } from './frame.ts';

const SHADES = 20;

const circle = (radius: number): string =>
  `m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;

/** A mark with a `stroke` is drawn in outline, over `inside`. */
const MARKS: Record<Mark, { shape: string; stroke?: number; inside?: string }> = {
  speck: { shape: 'm-1.5 -1.5h3v3h-3z' },
  dot: { shape: circle(3.2) },
  disc: { shape: circle(5.5) },
  star: { shape: 'm0 -7l1.6 4.8h5.1l-4.1 3l1.5 4.9l-4.1 -3l-4.1 3l1.5 -4.9l-4.1 -3h5.1z' },
  ring: { shape: circle(2.8), stroke: 1.3, inside: cssColor('surface') },
  halo: { shape: circle(7.5), stroke: 2 },
  cross: { shape: 'm-3 -3l6 6m0 -6l-6 6', stroke: 1.3 },
  diamond: { shape: 'm0 -6l6 6l-6 6l-6 -6z', stroke: 1.8, inside: cssColor('surface') },
};

function text(x: number, y: number, anchor: 'middle' | 'end', words: string): Markup {
  return html`<text x="${round(x, 1)}" y="${round(y, 1)}" dy="0.32em" text-anchor="${anchor}" font-size="11" fill="${cssColor('dimmed')}">${words}</text>`;
}

function axes(figure: Figure, { x, y, width, height, left }: Frame, names?: string[][]): Markup {
  const across = ticksOf(figure.x, x, 70);
  const up = figure.compact ? [] : ((names && figure.y.ticks) ?? ticksOf(figure.y, y, 32));
  const [xLabels, yLabels] = [across, up].map(tickLabels);
  if (figure.compact && across.length > 0)
    xLabels[across.length - 1] = `${formatNumber(across.at(-1), 6)} ${figure.x.title}`;
  const columns = across.map((tick) => `M${round(x(tick), 1)} 0V${height}`);
  const rows = names ? [] : up.map((tick) => `M0 ${round(y(tick), 1)}H${width}`);
  const grid = figure.field ? `M0 0H${width}V${height}H0z` : [...columns, ...rows].join('');
  const upright = html`<g transform="rotate(-90)">${text(-height / 2, 10 - left, 'middle', figure.y.title)}</g>`;
  return html`<path d="${grid}" stroke="${cssColor('grid')}"/>${[
    across.map((tick, place) => text(x(tick), height + 10, 'middle', xLabels[place])),
    up.map((tick, place) =>
      (names?.[place] ?? [yLabels[place]]).map((words, row, { length }) =>
        text(-6, y(tick) + (row - (length - 1) / 2) * LINE_HEIGHT, 'end', words),
      ),
    ),
    !figure.compact && [text(width / 2, height + 24, 'middle', figure.x.title), !names && upright],
  ]}`;
}

/** Cells reach half way to their neighbours, and the end ones as far outwards. A lone one fills the frame. */
function cellEdges(levels: number[], scale: Frame['x']): number[] {
  if (levels.length < 2) return scale.range();
  const between = pairs(levels, (one, next) => (one + next) / 2);
  const within = scale.copy().clamp(true);
  const [first, last] = [2 * levels[0] - between[0], 2 * Number(levels.at(-1)) - Number(between.at(-1))];
  return [first, ...between, last].map((edge) => round(within(edge), 1));
}

/** One path for each shade. */
function cells({ x, y, values, color, span: [palest, strongest] }: Field, frame: Frame): Markup {
  const [columns, rows] = [cellEdges(x, frame.x), cellEdges(y, frame.y)];
  const shaded = values.flatMap((inRow, row) =>
    inRow.flatMap((value, column) => {
      if (value === null) return [];
      const level = clamp(Math.round((SHADES * (value - palest)) / (strongest - palest)) || 0, 0, SHADES);
      const shape = `M${columns[column]} ${rows[row]}H${columns[column + 1]}V${rows[row + 1]}H${columns[column]}z`;
      return { level, shape };
    }),
  );
  return html`<g data-field fill="${cssColor(color)}" shape-rendering="crispEdges">${groups(
    shaded,
    ({ level }) => level,
  ).map(
    ([level, alike]) =>
      html`<path d="${alike.map(({ shape }) => shape).join('')}" opacity="${round(shadeOf(level / SHADES), 3)}"/>`,
  )}</g>`;
}

/** One path for a whole series, with marks that share a spot drawn once, so that thousands stay quick. */
function path(series: Series, places: Point[]): Markup {
  const { name, mark, dash, steps, width = LINE_WIDTH, opacity = 1, fill = 0 } = series;
  const color = cssColor(series.color);
  if (mark) {
    const { shape, stroke, inside = 'none' } = MARKS[mark];
    const spots = uniq(places.map(([x, y]) => `M${Math.round(x)} ${Math.round(y)}`));
    return html`<path data-kind="${name}" d="${spots.map((spot) => spot + shape).join('')}" fill="${stroke ? inside : color}" stroke="${stroke ? color : cssColor('surface')}" stroke-width="${stroke ?? 1}" opacity="${opacity}" pointer-events="none"/>`;
  }
  const through = line<Point>()
    .defined((place) => place.every(Number.isFinite))
    .curve(steps ? curveStepAfter : curveLinear)
    .digits(1);
  return html`<path data-kind="${name}" d="${through(places)}" fill="${color}" fill-opacity="${fill}" stroke="${color}" stroke-width="${width}" stroke-dasharray="${dash?.join(' ') ?? 'none'}" stroke-linejoin="round" opacity="${opacity}"/>`;
}

/** Lines are cut off at the frame, while a mark on its edge is drawn whole. */
function seriesIn({ x, y, width, height }: Frame, series: Series): Content {
  const places = series.points.map(([across, up]): Point => [x(across), y(up)]);
  const inView = ([left, top]: Point): boolean =>
    left > -1 && left < width + 1 && top > -1 && top < height + 1;
  const last = places.at(-1);
  const [wide, high] = [width + 2, height + 2];
  return [
    series.mark
      ? path(series, places.filter(inView))
      : html`<svg x="-1" y="-1" width="${wide}" height="${high}" viewBox="-1 -1 ${wide} ${high}">${path(series, places)}</svg>`,
    series.caption && last && text(last[0] - 2, last[1] - 8, 'end', series.caption),
  ];
}

/** The drawing within its frame, from the bottom up. */
export function layersOf(
  figure: FramedFigure,
  frame: Frame,
  width: number,
): Record<'ground' | 'series', Markup> {
  return {
    ground: html`${axes(figure, frame, nameLines(figure, width))}${figure.field && cells(figure.field, frame)}`,
    series: html`${figure.series.map((series) => seriesIn(frame, series))}`,
  };
}

export function figureSvg(figure: Figure, size: Size): Markup {
  const whole = framed(figure);
  const frame = frameOf(whole, size);
  return html`<svg viewBox="0 0 ${size.width} ${size.height}" role="img" aria-label="${figure.label}" fill="none"><g transform="translate(${frame.left} ${frame.top})">${Object.values(layersOf(whole, frame, size.width))}</g></svg>`;
}

const IN_A_ROW = 'display:flex;align-items:center;gap:2px 6px';

/** The topmost series comes first. */
export function legend(series: Omit<Series, 'points'>[]): Markup {
  const named = uniqBy(series, ({ name }) => name).filter(({ name }) => name);
  return html`${named.reverse().map((each) => {
    const places = (each.mark ? [7] : [0, 18]).map((x): Point => [x, 7]);
    return html`<span style="${IN_A_ROW}"><svg width="${each.mark ? 14 : 18}" height="14" style="flex:none" aria-hidden="true">${path({ ...each, points: [] }, places)}</svg>${each.name}</span>`;
  })}`;
}

/** Values beyond the palest shade share it. */
export function fieldKey({ span: [palest, strongest], color, values }: Field): Markup {
  const beyond = values.flat().some((value) => value !== null && (value - palest) * (strongest - palest) < 0);
  const shades = [0, 1].map(
    (end) => `color-mix(in srgb, ${cssColor(color)} ${100 * shadeOf(end)}%, transparent)`,
  );
  return html`<span style="${IN_A_ROW}">${beyond && (strongest > palest ? '≤ ' : '≥ ')}${formatNumber(palest, 3)}<i style="width:clamp(40px,5vw,120px);height:8px;border-radius:2px;background:linear-gradient(90deg,${shades.join()})"></i>${formatNumber(strongest, 3)}</span>`;
}
