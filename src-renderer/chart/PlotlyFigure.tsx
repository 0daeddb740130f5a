import { useElementSize } from '@mantine/hooks';
import { isEqual } from 'es-toolkit';
import type { Config, ModeBarButton, PlotlyHTMLElement } from 'plotly.js';
import Plotly from 'plotly.js/lib/core';
import heatmap from 'plotly.js/lib/heatmap';
import { type JSX, memo, useEffect, useRef, useState } from 'react';
import { framed } from '../../src-shared/figure/figure.ts';
import { usePalette } from '../app/palette.ts';
import classes from './Chart.module.css';
import type { FigureProps } from './Chart.tsx';
import { layoutOf, type Picture, tracesOf } from './to-plotly.ts';

Plotly.register(heatmap);

const RESET = 'plotly_doubleclick';

/** The view as it is zoomed, made to stand alone by what its layout holds for that. */
function savePicture({ data, layout }: PlotlyHTMLElement): void {
  const { filename, ...picture } = layout.meta as Picture;
  const figure = {
    data: data.map((trace) => ({ ...trace, showscale: true })),
    layout: { ...layout, ...picture },
  };
  void Plotly.downloadImage(figure, {
    filename,
    format: 'png',
    scale: 2,
    width: picture.width,
    height: picture.height,
  });
}

function button(name: string, icon: keyof typeof Plotly.Icons, click: ModeBarButton['click']): ModeBarButton {
  return { name, title: name, icon: Plotly.Icons[icon], click };
}

/** One for all plots, as Plotly starts a plot afresh when it is given another. */
const CONFIG: Partial<Config> = {
  // Each is named, since Plotly's own choice has one that uploads the chart.
  modeBarButtons: [
    [
      'zoomIn2d',
      'zoomOut2d',
      button('Reset the view', 'home', (plot) => (plot as unknown as NodeJS.EventEmitter).emit(RESET)),
      button('Save as a picture', 'camera', savePicture),
    ],
  ],
  displaylogo: false,
  showTips: false,
  doubleClick: false,
};

export const PlotlyFigure = memo(function PlotlyFigure({ figure, onPick }: FigureProps): JSX.Element {
  const { ref, width, height } = useElementSize();
  const palette = usePalette();
  const element = useRef<HTMLDivElement>(null);
  const drawn = useRef(Promise.resolve());
  // A zoom outlasts a redraw, but not a reset. Plotly's own reset would return to the first figure's frame.
  const [resets, setResets] = useState(0);

  useEffect(() => {
    if (width === 0 || height === 0) return;
    const whole = framed(figure);
    const layout = { ...layoutOf(whole, { width, height }, palette), uirevision: `view ${resets}` };
    const drawing = Plotly.react(element.current as HTMLDivElement, tracesOf(whole, palette), layout, CONFIG);
    drawn.current = drawing.then((plot) => {
      for (const event of ['plotly_click', RESET]) plot.removeAllListeners(event);
      plot.on('plotly_click', ({ points: [{ customdata: id }] }) =>
        onPick?.(typeof id === 'number' ? id : null),
      );
      plot.on(RESET, () => setResets(resets + 1));
    });
  }, [figure, onPick, palette, width, height, resets]);

  useEffect(() => {
    const plot = element.current as HTMLDivElement;
    // Plotly fails if a plot is purged while it is being drawn.
    return () => void drawn.current.then(() => Plotly.purge(plot));
  }, []);

  return (
    <figure ref={ref} className={classes.chart} aria-label={figure.label}>
      <div ref={element} />
    </figure>
  );
}, isEqual);
