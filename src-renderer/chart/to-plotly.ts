import { uniqBy } from 'es-toolkit';
import type { Dash, Data, Layout, LayoutAxis } from 'plotly.js';
import { type FramedFigure, LINE_WIDTH, type Mark, shadeOf } from '../../src-shared/figure/figure.ts';
import { frameOf, marginsOf, nameLines, type Size, ticksOf } from '../../src-shared/figure/frame.ts';
import { fileStem, safeFileName } from '../../src-shared/formats/file-name.ts';
import { type Color, colorIn, type Palette } from '../../src-shared/palette.ts';
import { FONT_FAMILY } from '../app/theme.ts';

const MARKERS = {
  speck: { symbol: 'square', size: 3 },
  dot: { symbol: 'circle', size: 6 },
  disc: { symbol: 'circle', size: 9 },
  star: { symbol: 'star', size: 11 },
  ring: { symbol: 'circle-open', size: 6 },
  halo: { symbol: 'circle-open', size: 15 },
  cross: { symbol: 'x-thin-open', size: 6 },
  diamond: { symbol: 'diamond-open', size: 9 },
} as const satisfies Record<Mark, object>;
const CLEAR = 'rgba(0,0,0,0)';
/** The buttons stand in the margin, so that they cover no mark. */
const MODEBAR_WIDTH = 28;

/** Plotly reads tags, entities, `%{…}` and `$…$` in labels. This keeps a user's words as they are. */
function plotText(text: string): string {
  return text.replace(/[&<>%$]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function tracesOf({ x, y, series, field }: FramedFigure, palette: Palette): Data[] {
  const tint = (color: Color, opacity: number): string =>
    colorIn(palette, color) +
    Math.round(255 * opacity)
      .toString(16)
      .padStart(2, '0');
  const place = `${plotText(x.title)}: %{x}<br>${plotText(y.title)}: %{y}<extra></extra>`;
  const listed = uniqBy(series, ({ name }) => name);
  const traces = series.map((each): Data => {
    const {
      name,
      color,
      points,
      mark,
      dash,
      steps,
      opacity,
      fill,
      caption,
      notes,
      ids,
      width = LINE_WIDTH,
    } = each;
    const heading = [notes && '%{hovertext}', name && plotText(name)].filter(Boolean).join(', ');
    return {
      type: 'scatter',
      name: plotText(name ?? ''),
      x: points.map(([across]) => across),
      y: points.map(([, up]) => up),
      mode: `${mark ? 'markers' : 'lines'}${caption ? '+text' : ''}`,
      ...(mark && {
        marker: {
          ...MARKERS[mark],
          color: colorIn(palette, color),
          line: { width: MARKERS[mark].symbol.endsWith('open') ? 1.5 : 0 },
        },
      }),
      line: {
        color: colorIn(palette, color),
        width,
        simplify: false,
        shape: steps ? 'hv' : 'linear',
        dash: dash?.map((length) => `${length}px`).join() as Dash,
      },
      ...(fill && { fill: 'toself', fillcolor: tint(color, fill) }),
      opacity,
      text: caption && points.map((point) => (point === points.at(-1) ? plotText(caption) : '')),
      textposition: 'top left',
      customdata: ids,
      hovertext: notes?.map(plotText),
      hoveron: 'points',
      ...(heading ? { hovertemplate: `${heading}<br>${place}` } : { hoverinfo: 'skip' }),
      showlegend: name !== undefined && listed.includes(each),
    };
  });
  if (!field) return traces;
  const [palest, strongest] = field.span;
  const cells: Data = {
    type: 'heatmap',
    x: field.x,
    y: field.y,
    z: field.values,
    zmin: Math.min(palest, strongest),
    zmax: Math.max(palest, strongest),
    colorscale: [0, 1].map((end) => [end, tint(field.color, shadeOf(end))]),
    reversescale: palest > strongest,
    showscale: false,
    colorbar: { title: { text: plotText(field.name), side: 'right' }, thickness: 10, outlinewidth: 0 },
    hoverongaps: false,
    hovertemplate: `${plotText(field.name)}: %{z:.4~r}<br>${place}`,
  };
  return [cells, ...traces];
}

export type Picture = Partial<Layout> & Size & { filename: string };

/** What a saved picture changes: it has a ground, a title and a legend. */
function pictureOf({ label, trueAspect }: FramedFigure, palette: Palette): Picture {
  return {
    filename: fileStem(safeFileName(label, 'png')),
    width: 900,
    height: trueAspect ? 360 : 540,
    margin: { l: 64, r: 24, t: 48, b: 48 },
    title: { text: plotText(label), font: { size: 14, color: palette.text } },
    // An image cannot load the page's font. Text measured in it would be drawn in another, and overrun.
    font: { family: 'system-ui, sans-serif', size: 11, color: palette.dimmed },
    paper_bgcolor: palette.surface,
    showlegend: true,
    legend: { orientation: 'h', traceorder: 'reversed', yref: 'container', y: 0.01 },
  };
}

export function layoutOf(figure: FramedFigure, size: Size, palette: Palette): Partial<Layout> {
  const axis = ({ title, span, ticks }: FramedFigure['x'], names?: string[][]): Partial<LayoutAxis> => ({
    title: { text: names ? '' : plotText(title), standoff: 6, font: { size: 11 } },
    range: [...span],
    tickvals: ticks,
    ticktext: names?.map((lines) => lines.map(plotText).join('<br>')),
    tickangle: 0,
    ticks: '',
    ticklabelstandoff: 3,
    automargin: true,
    exponentformat: 'none',
    hoverformat: '.4~r',
    showgrid: !figure.field && !names,
    gridcolor: palette.grid,
    zeroline: false,
  });
  const { left, top, bottom } = marginsOf(figure, size.width);
  const { x, width } = frameOf(figure, size);
  return {
    xaxis: {
      ...axis({ ...figure.x, ticks: figure.x.ticks && ticksOf(figure.x, x, 60) }),
      nticks: Math.max(6, Math.round(width / 70)),
      ...(figure.trueAspect && { constrain: 'domain' }),
    },
    yaxis: {
      ...axis(figure.y, nameLines(figure, size.width)),
      ...(figure.trueAspect && { scaleanchor: 'x' }),
    },
    ...size,
    margin: { l: left, r: MODEBAR_WIDTH, t: top, b: bottom },
    font: { family: FONT_FAMILY, size: 11, color: palette.dimmed },
    paper_bgcolor: CLEAR,
    plot_bgcolor: CLEAR,
    showlegend: false,
    modebar: { orientation: 'v', bgcolor: CLEAR, color: palette.dimmed, activecolor: palette.accent },
    meta: pictureOf(figure, palette),
    hovermode: 'closest',
    hoverlabel: {
      bgcolor: palette.surface,
      bordercolor: palette.border,
      font: { family: FONT_FAMILY, size: 12, color: palette.text },
    },
  };
}
