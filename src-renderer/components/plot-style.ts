import { toMerged } from 'es-toolkit';
import type { Layout } from 'plotly.js';
import type { Palette } from '../../src-shared/palette.ts';
import { FONT_FAMILY } from '../app/theme.ts';

/** Plotly reads tags, entities, `%{…}` and `$…$` in labels. This keeps a user's words as they are. */
export function plotText(text: string): string {
  return text.replace(/[&<>%$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The app's look under a plot's own layout. Every axis that the layout names is styled. */
export function styledLayout(palette: Palette, layout: Partial<Layout>): Partial<Layout> {
  const axis = {
    automargin: true,
    gridcolor: palette.grid,
    linecolor: palette.border,
    zerolinecolor: palette.border,
    exponentformat: 'power',
    title: { standoff: 6, font: { size: 11 } },
  };
  const axes = ['xaxis', 'yaxis', ...Object.keys(layout).filter((key) => /^[xy]axis\d+$/.test(key))];
  const style = {
    font: { family: FONT_FAMILY, size: 11, color: palette.dimmed },
    paper_bgcolor: 'rgba(0,0,0,0)',
    plot_bgcolor: 'rgba(0,0,0,0)',
    colorway: palette.series,
    margin: { l: 48, r: 12, t: 8, b: 36 },
    hovermode: 'closest',
    hoverlabel: {
      bgcolor: palette.surface,
      bordercolor: palette.border,
      font: { family: FONT_FAMILY, size: 12, color: palette.text },
    },
    legend: { orientation: 'h', x: 0, y: 1, yanchor: 'bottom', font: { color: palette.text } },
    ...Object.fromEntries(axes.map((name) => [name, structuredClone(axis)])),
  };
  return toMerged(style, layout) as Partial<Layout>;
}
