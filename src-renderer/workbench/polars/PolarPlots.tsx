import type { JSX } from 'react';
import { type PolarCurve, type PolarView, polarFigure } from '../../../src-shared/figure/polar.ts';
import { Legend } from '../../chart/Legend.tsx';
import { Plot } from '../../chart/Plot.tsx';
import classes from './Polars.module.css';

interface PolarPlotsProps {
  curves: PolarCurve[];
  views: PolarView[];
  remark?: string;
  /** The curves are following a drag. */
  moving?: boolean;
}

export function PolarPlots({ curves, views, remark, moving }: PolarPlotsProps): JSX.Element {
  const figures = views.map((view) => polarFigure(view, curves));
  return (
    <>
      <Legend series={figures[0].series} remark={remark} px="sm" pb={4} />
      <div className={classes.plots}>
        {figures.map((figure) => (
          <Plot key={figure.label} figure={figure} moving={moving} />
        ))}
      </div>
    </>
  );
}
