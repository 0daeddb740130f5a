import { type Figure, framed, type Series } from '../figure/figure.ts';
import { heightNeeded, type Size } from '../figure/frame.ts';
import { fieldKey, legend } from '../figure/svg.ts';
import { html, type Markup, note } from './markup.ts';

/** `figureSvg` in a file. On a screen, it leaves a place for Plotly. */
export type Draw = (figure: Figure, size: Size) => Markup;

/** Widths at which a chart's text comes out at the same size, by the number of charts in a row. */
const WIDTHS = [840, 412, 270];

interface RowChoices {
  /** The least: a chart grows to hold its names, or a true aspect. */
  height?: number;
  columns?: number;
  /** For the legend, if not those of the first chart. */
  listed?: Omit<Series, 'points'>[];
}

/** Charts side by side, under one legend. */
export function chartRow(
  draw: Draw,
  figures: (Figure & { title?: string })[],
  { height = 0, columns = figures.length, listed = figures[0].series }: RowChoices = {},
): Markup {
  const width = WIDTHS[columns - 1];
  const needed = figures.map((figure) => heightNeeded(framed(figure), width));
  const size = { width, height: Math.ceil(Math.max(height, ...needed)) };
  const { field } = figures[0];
  return html`<div class="legend">${field && [field.name, fieldKey(field)]}${legend(listed)}</div>
<div class="row" style="--columns:${columns}">${figures.map(
    (figure) => html`<div>${figure.title && note(figure.title)}${draw(figure, size)}</div>`,
  )}</div>`;
}
