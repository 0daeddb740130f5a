import { type JSX, lazy, Suspense, useDeferredValue } from 'react';
import { Chart, type FigureProps } from './Chart.tsx';

/** Plotly is most of the page's code, so it loads with the first plot. */
const PlotlyFigure = lazy(async () => ({ default: (await import('./PlotlyFigure.tsx')).PlotlyFigure }));

/** A figure in which people zoom, hover and save a picture. It fills its parent, and is drawn light until Plotly is there. */
export function Plot({ figure, onPick }: FigureProps): JSX.Element {
  return (
    <Suspense fallback={<Chart figure={figure} onPick={onPick} />}>
      <PlotlyFigure figure={useDeferredValue(figure)} onPick={onPick} />
    </Suspense>
  );
}
