import { extent, range } from 'd3-array';
import { clamp } from 'es-toolkit';
import type { Point } from '../airfoil/section.ts';
import type { Color } from '../palette.ts';

/** From the left, or from the bottom. */
export type Span = [number, number];

export interface FigureAxis {
  title: string;
  /** What is in view. By default, all that is drawn. */
  span?: Span;
  /** The only values that get a tick. */
  ticks?: number[];
  /** Words for the ticks of a vertical axis, in place of its numbers and its title. */
  names?: string[];
}

export type Mark = 'speck' | 'dot' | 'disc' | 'ring' | 'halo' | 'cross' | 'diamond' | 'star';

/** A line through points, the area that it encloses, or a mark at each. */
export interface Series {
  /** For the legend, where series that share a name share an entry, and for the pointer. */
  name?: string;
  color: Color;
  /** `GAP` breaks a line. An infinite coordinate is the edge of the frame, as for a rule or a band. */
  points: readonly Point[];
  mark?: Mark;
  width?: number;
  /** Lengths of dashes and gaps, in pixels. */
  dash?: number[];
  /** Each value holds until the next. */
  steps?: boolean;
  opacity?: number;
  /** The opacity of the area. */
  fill?: number;
  /** Written at the last point. */
  caption?: string;
  /** For each point, what the pointer adds about it. */
  notes?: string[];
  /** For each point, what a click on it picks. */
  ids?: number[];
}

/** Values on a grid, in depths of one hue, which read the same in light, in dark and in grey. */
export interface Field {
  name: string;
  color: Color;
  x: number[];
  y: number[];
  /** A row for each `y`. Null is left blank. */
  values: (number | null)[][];
  /** The values of the palest and the strongest shade. */
  span: Span;
}

/** A chart as plain data, which `svg.ts` and Plotly both draw. */
export interface Figure {
  /** What it shows, for those who cannot see it. */
  label: string;
  x: FigureAxis;
  y: FigureAxis;
  /** Later ones are drawn on top. */
  series: Series[];
  field?: Field;
  /** A unit is as long on one axis as on the other. */
  trueAspect?: boolean;
  /** For a small live panel: no vertical axis, and the other's title follows its last tick. */
  compact?: boolean;
}

export const GAP: Point = [Number.NaN, Number.NaN];
export const DASHED = [5, 3];
export const DOTTED = [2, 3];
export const LINE_WIDTH = 1.6;
const MOST_STEPPED_TICKS = 12;

/** The opacity of a field's colour, from 0 for its palest shade to 1 for its strongest. */
export function shadeOf(strength: number): number {
  return 0.05 + 0.7 * strength;
}

/** Holds the values with room to spare, even when they are all equal. */
export function spanOf(values: number[]): Span {
  const [low = 0, high = 1] = extent(values.filter(Number.isFinite));
  const room = 0.08 * (high - low || Math.abs(high) || 1);
  return [low - room, high + room];
}

/** An axis whose values come in steps takes in the whole of its end cells, and has no tick between levels. */
export function steppedAxis(title: string, min: number, max: number, step = 0): FigureAxis {
  const few = (max - min) / step < MOST_STEPPED_TICKS;
  const span: Span = [min - step / 2, max + step / 2];
  return { title, span, ticks: few ? range(min, span[1], step) : undefined };
}

/** A row for each name, at 0, 1, 2 and so on from the top. */
export function namedAxis(title: string, names: string[]): FigureAxis {
  return { title, names, ticks: range(names.length), span: [names.length - 0.5, -0.5] };
}

/** A level line across the whole frame. */
export function rule(y: number): Point[] {
  return [-Infinity, Infinity].map((x) => [x, y]);
}

export type FramedFigure = Figure & Record<'x' | 'y', { span: Span }>;

/** With both spans settled, and infinite coordinates brought to their edges. */
export function framed(figure: Figure): FramedFigure {
  const [x, y] = [figure.x, figure.y].map((axis, side) => ({
    ...axis,
    span: axis.span ?? spanOf(figure.series.flatMap(({ points }) => points.map((point) => point[side]))),
  }));
  const finite = (value: number, span: Span): number =>
    Math.abs(value) === Infinity ? clamp(value, Math.min(...span), Math.max(...span)) : value;
  const series = figure.series.map((each) => ({
    ...each,
    points: each.points.map(([across, up]): Point => [finite(across, x.span), finite(up, y.span)]),
  }));
  return { ...figure, x, y, series };
}
