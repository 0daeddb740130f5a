import { Stack } from '@mantine/core';
import type { JSX } from 'react';
import { type Outline, sectionFigure } from '../../src-shared/figure/section.ts';
import { Chart } from './Chart.tsx';
import { Legend } from './Legend.tsx';
import { Plot } from './Plot.tsx';

interface SectionDrawingProps {
  label?: string;
  outlines: Outline[];
  /** In a live panel, where it is drawn light and compact. */
  live?: boolean;
  /** By default the drawing fills its parent, which then needs a height. */
  height?: number | string;
}

export function SectionDrawing({ label, outlines, live, height }: SectionDrawingProps): JSX.Element {
  const figure = sectionFigure(outlines, label);
  return (
    <Stack gap={0} h={height ?? '100%'}>
      {live ? <Chart figure={{ ...figure, compact: true }} /> : <Plot figure={figure} />}
      <Legend series={figure.series} />
    </Stack>
  );
}
