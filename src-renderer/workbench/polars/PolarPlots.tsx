import { type JSX, useMemo } from 'react';
import { Plot } from '../../components/Plot.tsx';
import { Legend } from '../Legend.tsx';
import shared from '../workbench.module.css';
import type { PolarCurve } from './curves.ts';
import classes from './Polars.module.css';
import { figureOf, type PolarView } from './views.ts';

const CONFIG = { doubleClick: 'reset+autosize' } as const;

interface PolarPlotsProps {
  curves: PolarCurve[];
  views: PolarView[];
  remark: string;
}

export function PolarPlots({ curves, views, remark }: PolarPlotsProps): JSX.Element {
  // Curves are small and rebuilt at every render, while a redraw is slow and loses the zoom.
  const content = JSON.stringify(curves);
  const figures = useMemo(() => {
    const steady: PolarCurve[] = JSON.parse(content);
    return views.map((view) => ({ label: view.label, ...figureOf(view, steady.toReversed()) }));
  }, [content, views]);
  const entries = curves.map(({ name, color, spread, points }) => ({
    name,
    color,
    dashed: spread !== undefined,
    asDots: points.length === 0,
  }));
  return (
    <div className={shared.column}>
      <Legend entries={entries}>{remark}</Legend>
      <div className={classes.plots}>
        {figures.map((figure) => (
          <Plot key={figure.label} config={CONFIG} {...figure} />
        ))}
      </div>
    </div>
  );
}
