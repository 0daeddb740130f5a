import { range } from 'd3-array';
import { formatNumber } from '../../format.ts';
import { type Content, html, type Markup } from '../markup.ts';
import {
  AXIS_HEIGHT,
  CHARACTER_WIDTH,
  LINE_HEIGHT,
  rounded,
  type Span,
  svg,
  text,
  textLines,
  uprightText,
  wrapped,
} from './frame.ts';

export interface Grid {
  title: string;
  x: { title: string; labels: string[] };
  /** From the top. With no title, the labels are names and get the room for it. */
  y: { title?: string; labels: string[] };
  /** A row for each y. Null is drawn as nothing. */
  cells: (number | null)[][];
  /** The values of the faintest shade and of the deepest. */
  span: Span;
  star?: { column: number; row: number };
}

const KEY_STEPS = 10;
const STAR = 'M0-7 1.6-2.2 6.7-2.2 2.6.8 4.1 5.7 0 2.7-4.1 5.7-2.6.8-6.7-2.2-1.6-2.2Z';

/** One hue in depths, so that it reads the same in light, in dark and in grey. */
function shade(x: number, y: number, width: number, height: number, share: number): Markup {
  const depth = (0.08 + 0.92 * share).toFixed(2);
  return html`<rect x="${rounded(x)}" y="${rounded(y)}" width="${rounded(width)}" height="${rounded(height)}" style="fill:var(--fw-accent)" opacity="${depth}"/>`;
}

/** As many labels as have room, evenly spaced. */
function thinned(
  labels: string[],
  room: number,
  needed: number,
  draw: (label: string, place: number) => Content,
): Content {
  const stride = Math.ceil(needed / room);
  return labels.map((label, place) => place % stride === 0 && draw(label, place));
}

export function heatChart(
  { title, x, y, cells, span: [faint, deep], star }: Grid,
  width: number,
  leastHeight: number,
): Markup {
  const longest = (labels: string[]): number =>
    Math.max(...labels.map(({ length }) => length)) * CHARACTER_WIDTH;
  const left = Math.min(longest(y.labels), 0.4 * width) + (y.title ? 26 : 8);
  const titleLines = wrapped(title, 1.1 * width);
  const top = 10 + LINE_HEIGHT * Math.max(titleLines.length, 1);
  const rowLabels = y.labels.map((label) => wrapped(label, left - 8));
  // Levels may be thinned out, but every name is shown whole.
  const nameHeight = y.title ? 0 : 5 + LINE_HEIGHT * Math.max(...rowLabels.map(({ length }) => length));
  const plotHeight = Math.max(leastHeight, nameHeight * y.labels.length);
  const [across, down] = [(width - left - 4) / x.labels.length, plotHeight / y.labels.length];
  const middleOf = (column: number): number => left + (column + 0.5) * across;
  const levelOf = (row: number): number => top + (row + 0.5) * down;
  const bottom = top + plotHeight;
  const shareOf = (value: number): number => (deep === faint ? 1 : (value - faint) / (deep - faint));
  return svg(
    title || x.title,
    width,
    bottom + AXIS_HEIGHT,
    textLines(0, top / 2 - 3, 'start', titleLines, true),
    html`<path class="grid" fill="none" d="M${rounded(left - 1)} ${top - 1}H${width - 4}V${bottom}H${rounded(left - 1)}Z"/>`,
    cells.map((values, row) =>
      values.map(
        (value, column) =>
          value !== null &&
          shade(left + column * across, top + row * down, across - 1, down - 1, shareOf(value)),
      ),
    ),
    thinned(x.labels, across, longest(x.labels) + 4, (label, column) =>
      text(middleOf(column), bottom + 11, 'middle', label),
    ),
    thinned(y.labels, down, LINE_HEIGHT, (_label, row) =>
      textLines(left - 6, levelOf(row), 'end', rowLabels[row], !y.title),
    ),
    text((left + width) / 2, bottom + 29, 'middle', x.title, true),
    y.title && uprightText(7, top + plotHeight / 2, y.title),
    star &&
      html`<path d="${STAR}" transform="translate(${rounded(middleOf(star.column))} ${rounded(levelOf(star.row))})" style="fill:var(--fw-surface)"/>`,
  );
}

export function heatKey(name: string, span: Span): Markup {
  const steps = range(KEY_STEPS).map((step) => shade(12 * step, 0, 12, 10, step / (KEY_STEPS - 1)));
  const [faint, deep] = span.map((value) => formatNumber(value));
  return html`<ul class="legend"><li>${name}: ${faint}<svg viewBox="0 0 120 10" style="width:120px" aria-hidden="true">${steps}</svg>${deep}</li></ul>`;
}
