import { extent } from 'd3-array';
import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { type Content, html, type Markup } from '../markup.ts';
import type { Pen } from '../style.ts';

export type Scale = ScaleLinear<number, number>;
export type Span = [number, number];
type Anchor = 'start' | 'middle' | 'end';

/** Widths at which a chart's text comes out at the same size, by the number of charts in a row. */
export const WIDTHS = { whole: 900, half: 442, third: 290 };
export const AXIS_HEIGHT = 40;
/** Of an average character, for making room for a label. */
export const CHARACTER_WIDTH = 6.8;
export const LINE_HEIGHT = 14;

export function rounded(coordinate: number): number {
  return Math.round(coordinate * 10) / 10;
}

export function svg(label: string, width: number, height: number, ...content: Content[]): Markup {
  return html`<svg viewBox="0 0 ${width} ${rounded(height)}" role="img" aria-label="${label}">${content}</svg>`;
}

export function text(x: number, y: number, anchor: Anchor, words: string, strong = false): Markup {
  return html`<text x="${rounded(x)}" y="${rounded(y)}" dy="0.32em" text-anchor="${anchor}" class="${strong && 'strong'}">${words}</text>`;
}

export function uprightText(x: number, y: number, words: string): Markup {
  return html`<g transform="rotate(-90)">${text(-y, x, 'middle', words, true)}</g>`;
}

/** Lines that fit the width, broken between words where that is enough. */
export function wrapped(words: string, width: number): string[] {
  const room = Math.max(Math.floor(width / CHARACTER_WIDTH + 0.5), 1);
  return words.match(new RegExp(`\\S.{0,${room - 1}}(?=\\s|$)|\\S{${room}}`, 'gu')) ?? [];
}

/** Centred on `y`. */
export function textLines(x: number, y: number, anchor: Anchor, lines: string[], strong = false): Markup[] {
  return lines.map((line, place) =>
    text(x, y + (place - (lines.length - 1) / 2) * LINE_HEIGHT, anchor, line, strong),
  );
}

export function stroke(path: string, { colour, dash = 'none' }: Pen, width = 1.8): Markup {
  return html`<path d="${path}" fill="none" style="stroke:${colour}" stroke-width="${width}" stroke-dasharray="${dash}" stroke-linejoin="round"/>`;
}

/** Many dots as one path, each place once, so that thousands stay small. */
export function dots(places: [number, number][], { colour }: Pen, size: number, opacity = 1): Markup {
  const path = [...new Set(places.map(([x, y]) => `M${rounded(x)} ${rounded(y)}h0`))].join('');
  return html`<path d="${path}" style="stroke:${colour}" stroke-width="${size}" stroke-linecap="round" opacity="${opacity}"/>`;
}

/** Round bounds that hold the values, even when these are all equal. */
export function spanOf(values: Iterable<number>): Span {
  const [low = 0, high = 1] = extent(values);
  const pad = low === high ? Math.abs(low) / 20 || 1 : 0;
  return scaleLinear([low - pad, high + pad], [])
    .nice(6)
    .domain() as Span;
}

function ticksOf(scale: Scale, spacing: number, whole: boolean): { at: number; label: string }[] {
  const [from, to] = scale.range();
  const count = Math.max(2, Math.abs(to - from) / spacing);
  const format = whole ? String : scale.tickFormat(count);
  return scale
    .ticks(count)
    .filter((value) => !whole || Number.isInteger(value))
    .map((value) => ({ at: rounded(scale(value)), label: format(value) }));
}

export function bottomAxis(scale: Scale, title: string, [top, bottom]: Span, whole = false): Content {
  const [left, right] = scale.range();
  return [
    ticksOf(scale, 70, whole).map(({ at, label }) => [
      html`<path class="grid" d="M${at} ${top}V${bottom}"/>`,
      text(at, bottom + 12, 'middle', label),
    ]),
    text((left + right) / 2, bottom + 30, 'middle', title, true),
  ];
}

export function leftAxis(scale: Scale, title: string, [left, right]: Span): Content {
  const [bottom, top] = scale.range();
  return [
    ticksOf(scale, 45, false).map(({ at, label }) => [
      html`<path class="grid" d="M${left} ${at}H${right}"/>`,
      text(left - 6, at, 'end', label),
    ]),
    uprightText(7, (top + bottom) / 2, title),
  ];
}

export function legend(entries: { name: string; pen: Pen; asDots?: boolean }[]): Markup {
  return html`<ul class="legend">${entries.map(
    ({ name, pen, asDots }) =>
      html`<li><svg viewBox="0 0 24 8" aria-hidden="true">${asDots ? dots([[12, 4]], pen, 6) : stroke('M0 4H24', pen, 2)}</svg>${name}</li>`,
  )}</ul>`;
}
