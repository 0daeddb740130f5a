import { useElementSize } from '@mantine/hooks';
import type { Config, Data, Layout, PlotlyHTMLElement, PlotMouseEvent, PlotRelayoutEvent } from 'plotly.js';
import { type JSX, Suspense, use, useEffect, useEffectEvent, useRef } from 'react';
import { usePalette } from '../app/palette.ts';
import classes from './Plot.module.css';
import { styledLayout } from './plot-style.ts';
import { Loading } from './States.tsx';

interface PlotProps {
  /** What the plot shows, for those who cannot see it. */
  label: string;
  /** Scatter, bar, heatmap or contour traces. Memoize `data`, `layout` and `config`: a new one redraws. */
  data: Data[];
  layout?: Partial<Layout>;
  config?: Partial<Config>;
  /** By default the plot fills its parent, which then needs a height. */
  height?: number | string;
  onClick?: (event: PlotMouseEvent) => void;
  /** After a zoom, or after an editable shape was dragged. */
  onRelayout?: (event: PlotRelayoutEvent) => void;
}

const CONFIG: Partial<Config> = { displayModeBar: false, showTips: false, doubleClick: 'reset' };

let library: Promise<typeof import('./plotly.ts')> | undefined;

/** Plotly is most of the page's code, so it loads with the first plot. */
function loadPlotly(): Promise<typeof import('./plotly.ts')> {
  library ??= import('./plotly.ts');
  return library;
}

function Drawing(props: PlotProps & { size: { width: number; height: number } }): JSX.Element {
  const { data, layout, config, onClick, onRelayout } = props;
  const { width, height } = props.size;
  const { Plotly } = use(loadPlotly());
  const palette = usePalette();
  const element = useRef<HTMLDivElement>(null);
  const listening = useRef(false);
  const clicked = useEffectEvent((event: PlotMouseEvent) => onClick?.(event));
  const laidOut = useEffectEvent((event: PlotRelayoutEvent) => onRelayout?.(event));

  useEffect(() => {
    if (width === 0 || height === 0) return;
    const plot = element.current as unknown as PlotlyHTMLElement;
    const styled = { ...styledLayout(palette, layout ?? {}), width, height };
    void Plotly.react(plot, data, styled, { ...CONFIG, ...config });
    if (listening.current) return;
    listening.current = true;
    plot.on('plotly_click', (event) => clicked(event));
    plot.on('plotly_relayout', (event) => laidOut(event));
  }, [Plotly, data, layout, config, palette, width, height]);

  useEffect(() => {
    const plot = element.current as HTMLDivElement;
    return () => {
      listening.current = false;
      Plotly.purge(plot);
    };
  }, [Plotly]);

  return <div ref={element} className={classes.plot} />;
}

export function Plot(props: PlotProps): JSX.Element {
  const { ref, width, height } = useElementSize();
  return (
    <figure
      ref={ref}
      className={classes.box}
      style={{ height: props.height ?? '100%' }}
      aria-label={props.label}
    >
      <Suspense fallback={<Loading />}>
        <Drawing {...props} size={{ width: Math.floor(width), height: Math.floor(height) }} />
      </Suspense>
    </figure>
  );
}
