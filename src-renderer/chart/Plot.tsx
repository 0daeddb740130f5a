import { useDebouncedValue } from '@mantine/hooks';
import { type JSX, lazy, Suspense, useDeferredValue, useState } from 'react';
import classes from './Chart.module.css';
import { Chart, type FigureProps } from './Chart.tsx';

/** Plotly is most of the page's code, so it loads with the first plot. */
const PlotlyFigure = lazy(async () => ({ default: (await import('./PlotlyFigure.tsx')).PlotlyFigure }));

/** In milliseconds: time for Plotly to catch up before it is shown again. */
const REDRAW = 150;

interface PlotProps extends FigureProps {
  /** The figure is following a drag. Plotly cannot keep up, so it is hidden and drawn light meanwhile. */
  moving?: boolean;
}

/** A figure in which people zoom, hover and save a picture. It fills its parent, and is drawn light until Plotly is there. */
export function Plot({ figure, onPick, moving }: PlotProps): JSX.Element {
  const [rested, setRested] = useState(figure);
  if (!moving && rested !== figure) setRested(figure);
  const [wasMoving] = useDebouncedValue(moving, REDRAW);
  const isLight = moving || wasMoving;
  const light = <Chart figure={figure} onPick={onPick} />;
  const full = (
    <Suspense fallback={light}>
      <PlotlyFigure figure={useDeferredValue(rested)} onPick={onPick} />
    </Suspense>
  );
  if (moving === undefined) return full;
  return (
    <div className={classes.chart}>
      <div style={{ visibility: isLight ? 'hidden' : undefined }}>{full}</div>
      {isLight && <div>{light}</div>}
    </div>
  );
}
