import { RangeSlider } from '@mantine/core';
import { clamp } from 'es-toolkit';
import type { JSX } from 'react';
import type { Brush, Dimension } from './dimensions.ts';
import classes from './Insight.module.css';

const STEPS = 100;
const OPEN: Brush = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];

interface BrushAxisProps {
  dimension: Dimension;
  brush: Brush | undefined;
  onBrush: (brush: Brush | undefined) => void;
}

export function BrushAxis({
  dimension: { title, scale, format },
  brush,
  onBrush,
}: BrushAxisProps): JSX.Element {
  const ends = brush ?? OPEN;
  const [low, high] = ends.map((end, side) =>
    Number.isFinite(end) ? clamp(Math.round(STEPS * scale(end)), 0, STEPS) : side * STEPS,
  );
  const valueAt = (step: number): number => scale.invert(step / STEPS);
  const label = (side: 0 | 1): JSX.Element => (
    <span className={classes.end} data-brushed={Number.isFinite(ends[side]) || undefined}>
      {format(Number.isFinite(ends[side]) ? ends[side] : scale.domain()[side])}
    </span>
  );
  function change([from, to]: [number, number]): void {
    const next: Brush = [from > 0 ? valueAt(from) : OPEN[0], to < STEPS ? valueAt(to) : OPEN[1]];
    onBrush(next.some(Number.isFinite) ? next : undefined);
  }
  return (
    <div className={classes.axis}>
      <span>{title}</span>
      {label(1)}
      <RangeSlider
        orientation="vertical"
        h="100%"
        size={2}
        thumbSize={11}
        color={brush ? 'var(--fw-region)' : 'var(--fw-neutral)'}
        label={null}
        max={STEPS}
        minRange={0}
        thumbFromLabel={`${title}, lowest shown`}
        thumbToLabel={`${title}, highest shown`}
        thumbValueText={(step) => format(valueAt(step))}
        value={[low, high]}
        onChange={change}
      />
      {label(0)}
    </div>
  );
}
