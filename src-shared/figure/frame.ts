import { max } from 'd3-array';
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { clamp } from 'es-toolkit';
import { formatFixed, formatNumber } from '../format.ts';
import type { Figure, FigureAxis, FramedFigure } from './figure.ts';

/** Of an average character, for making room for a label. */
export const CHARACTER_WIDTH = 6.4;
export const LINE_HEIGHT = 14;
const NAME_GAP = 12;
const MOST_TICKS = 10;
/** In pixels: the usual margin on the left, and the part of it that the axis's title and the gaps take. */
const LEFT = { usual: 58, besideTicks: 26 };
/** As a share of the spacing that is wanted. */
const CLOSEST_TICKS = 0.6;

export interface Size {
  width: number;
  height: number;
}

/** The area within the axes: where it lies, and scales to pixels within it. */
export interface Frame extends Size {
  left: number;
  top: number;
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
}

/** Lines that fit the width, broken between words where that is enough. */
export function wrapped(words: string, width: number): string[] {
  const room = Math.max(Math.floor(width / CHARACTER_WIDTH + 0.5), 1);
  return words.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, 'gu')) ?? [];
}

/** The lines of each name on the vertical axis, which may take two fifths of the width. */
export function nameLines({ y }: Figure, width: number): string[][] | undefined {
  return y.names?.map((name) => wrapped(name, 0.4 * width));
}

/** All to the same decimals, so that 0.5 does not stand between 0.48 and 0.52. */
export function tickLabels(ticks: number[]): string[] {
  const plain = ticks.map((tick) => formatNumber(tick, 6));
  if (plain.some((label) => label.includes('e'))) return plain;
  const decimals = max(plain, (label) => label.split('.')[1]?.length) ?? 0;
  return ticks.map((tick) => formatFixed(tick, decimals));
}

function roomForTicks({ span, ticks }: FigureAxis): number {
  const labels = tickLabels(ticks ?? (span ? scaleLinear(span, span).ticks(MOST_TICKS) : []));
  return Math.max(
    LEFT.usual,
    LEFT.besideTicks + CHARACTER_WIDTH * (max(labels, ({ length }) => length) ?? 0),
  );
}

export function marginsOf(
  figure: Figure,
  width: number,
): Record<'left' | 'right' | 'top' | 'bottom', number> {
  const longest = max(nameLines(figure, width)?.flat() ?? [], ({ length }) => length);
  if (figure.compact) return { left: 14, right: 14, top: 6, bottom: 20 };
  return {
    left: longest ? longest * CHARACTER_WIDTH + NAME_GAP : roomForTicks(figure.y),
    right: 14,
    top: 6,
    bottom: 34,
  };
}

/** The height that shows every name whole, or a true aspect across the whole width. Else 0. */
export function heightNeeded(figure: FramedFigure, width: number): number {
  const { left, right, top, bottom } = marginsOf(figure, width);
  const [across, up] = [figure.x, figure.y].map(({ span }) => span[1] - span[0]);
  if (figure.trueAspect) return top + bottom + ((width - left - right) * up) / across;
  const lines = nameLines(figure, width)?.map(({ length }) => length);
  return lines ? top + bottom + lines.length * (8 + LINE_HEIGHT * Math.max(...lines)) : 0;
}

export function frameOf(figure: FramedFigure, size: Size): Frame {
  const { left, right, top, bottom } = marginsOf(figure, size.width);
  const [room, height] = [size.width - left - right, size.height - top - bottom].map((side) =>
    Math.max(side, 1),
  );
  const [across, up] = [figure.x, figure.y].map(({ span }) => span[1] - span[0]);
  const width = figure.trueAspect ? Math.min(room, (height * across) / up) : room;
  const spare = figure.trueAspect ? (height - (width * up) / across) / 2 : 0;
  const x = scaleLinear(figure.x.span, [0, width]);
  const y = scaleLinear(figure.y.span, [height - spare, spare]);
  return { left: left + (room - width) / 2, top, width, height, x, y };
}

/** Round values about `spacing` pixels apart, or as many of the axis's own as have half of that. */
export function ticksOf({ ticks }: FigureAxis, scale: Frame['x'], spacing: number): number[] {
  const [from, to] = scale.range();
  const room = Math.abs(to - from) / spacing;
  if (!ticks) {
    const round = scale.ticks(clamp(room, 4, MOST_TICKS));
    const step = Math.abs(round[1] - round[0]);
    // Pixels count down a vertical axis, whose labels do not stand side by side.
    const characters = from < to ? (max(tickLabels(round), ({ length }) => length) ?? 0) : 0;
    const closest = Math.max(CLOSEST_TICKS * spacing, CHARACTER_WIDTH * (characters + 2));
    const isCrowded = Math.abs(scale(step) - scale(0)) < closest && round.length > 3;
    return isCrowded ? round.filter((tick) => Math.round(tick / step) % 2 === 0) : round;
  }
  return ticks.filter((_, place) => place % Math.ceil(ticks.length / (2 * room)) === 0);
}
