import { extent, tickStep } from 'd3-array';
import { clamp } from 'es-toolkit';
import type { Span } from '../../../src-shared/figure/figure.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { isPinned } from '../review/bounds.ts';

/** The part of each axis that is in view. */
export type View = [Span, Span];

/** As shares of an axis: the least that can be zoomed to, and the least that is framed unasked. */
const NARROWEST = { zoomed: 1 / 100, framed: 1 / 25 };
/** On each side of what is framed, as a share of its extent. */
const MARGIN = 0.25;
/** A frame's ends lie on about this many round steps, so that it seldom moves. */
const STEPS = 5;

/** A stepped axis is always shown whole. */
export function canZoom({ step }: Axis): boolean {
  return step === undefined;
}

/** The first two that are free to move, but not a size and its own position, which say little together. */
export function firstAxes(all: Axis[]): [Axis, Axis] {
  const across = all.find((axis) => !isPinned(axis)) ?? all[0];
  const others = all.filter((axis) => axis !== across);
  const up = others.find((axis) => !axis.label.startsWith(across.label) && !isPinned(axis));
  return [across, up ?? others[0] ?? across];
}

/** A span of this width that starts at `from`, or as near to there as the axis allows. */
function within(axis: Axis, from: number, width: number): Span {
  const { min, max } = axis;
  if (!canZoom(axis) || width >= max - min) return [min, max];
  const start = clamp(from, min, max - width);
  return [tidy(start), tidy(start + width)];
}

export function framedOn(axis: Axis, values: number[]): Span {
  const [low = axis.min, high = axis.max] = extent(values, (value) => clamp(value, axis.min, axis.max));
  const width = Math.max((1 + 2 * MARGIN) * (high - low), NARROWEST.framed * (axis.max - axis.min));
  const step = tickStep(0, width, STEPS);
  const from = step * Math.floor((low + high - width) / 2 / step);
  const to = step * Math.ceil((low + high + width) / 2 / step);
  return canZoom(axis)
    ? [Math.max(axis.min, tidy(from)), Math.min(axis.max, tidy(to))]
    : [axis.min, axis.max];
}

/** Magnified by `factor`, with the value `about` staying where it is. */
export function zoomed(axis: Axis, [from, to]: Span, factor: number, about = (from + to) / 2): Span {
  const width = Math.max((to - from) / factor, NARROWEST.zoomed * (axis.max - axis.min));
  return within(axis, about - (width * (about - from)) / (to - from), width);
}

export function panned(axis: Axis, [from, to]: Span, by: number): Span {
  return within(axis, from + by, to - from);
}
