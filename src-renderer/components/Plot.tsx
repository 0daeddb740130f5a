import { useElementSize } from '@mantine/hooks';
import type { Config, Data, Layout } from 'plotly.js';
import { type JSX, Suspense, use, useEffect, useRef } from 'react';
import { usePalette } from '../app/palette.ts';
import classes from './Plot.module.css';
import { styledLayout } from './plot-style.ts';
import { Loading } from './States.tsx';

interface PlotProps {
  /** What the plot shows, for those who cannot see it. */
  label: string;
  /** Scatter traces. Memoize `data`, `layout` and `config`: a new one redraws. */
  data: Data[];
  layout?: Partial<Layout>;
  config?: Partial<Config>;
}

const CONFIG: Partial<Config> = { displayModeBar: false, showTips: false, doubleClick: 'reset' };

let library: Promise<typeof import('plotly.js/lib/core')> | undefined;

/** Plotly is most of the page's code, so only its core loads, and with the first plot. */
function loadPlotly(): Promise<typeof import('plotly.js/lib/core')> {
  library ??= import('plotly.js/lib/core');
  return library;
}

function Drawing(props: PlotProps & { size: { width: number; height: number } }): JSX.Element {
  const { data, layout, config } = props;
  const { width, height } = props.size;
  const { default: Plotly } = use(loadPlotly());
  const palette = usePalette();
  const element = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (width === 0 || height === 0) return;
    const plot = element.current as HTMLDivElement;
    const styled = { ...styledLayout(palette, layout ?? {}), width, height };
    void Plotly.react(plot, data, styled, { ...CONFIG, ...config });
  }, [Plotly, data, layout, config, palette, width, height]);

  useEffect(() => {
    const plot = element.current as HTMLDivElement;
    return () => Plotly.purge(plot);
  }, [Plotly]);

  return <div ref={element} className={classes.plot} />;
}

/** It fills its parent, which then needs a height. */
export function Plot(props: PlotProps): JSX.Element {
  const { ref, width, height } = useElementSize();
  return (
    <figure ref={ref} className={classes.box} aria-label={props.label}>
      <Suspense fallback={<Loading />}>
        <Drawing {...props} size={{ width: Math.floor(width), height: Math.floor(height) }} />
      </Suspense>
    </figure>
  );
}
