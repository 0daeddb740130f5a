import { Box, type BoxProps } from '@mantine/core';
import type { JSX } from 'react';
import type { Series } from '../../src-shared/figure/figure.ts';
import { legend } from '../../src-shared/figure/svg.ts';
import { html } from '../../src-shared/report/markup.ts';
import classes from './Chart.module.css';

interface LegendProps extends BoxProps {
  series: Omit<Series, 'points'>[];
  /** Ends the legend. */
  remark?: string;
}

export function Legend({ series, remark, ...box }: LegendProps): JSX.Element {
  const markup = html`${legend(series)}${remark && html`<span>${remark}</span>`}`;
  // The template escapes all outside text.
  return <Box className={classes.legend} dangerouslySetInnerHTML={{ __html: String(markup) }} {...box} />;
}
