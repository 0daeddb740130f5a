import { Slider } from '@mantine/core';
import { clamp } from 'es-toolkit';
import type { JSX } from 'react';
import { axisDecimals, formatAxisValue, formatFixed } from '../../../src-shared/format.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { NumberEntry } from '../../components/NumberEntry.tsx';
import classes from './Explore.module.css';

interface AxisSliderProps {
  axis: Axis;
  /** What the shape has. */
  value: number;
  /** What was asked for, which the bounds may keep out of reach. */
  target: number | undefined;
  onMove: (axis: Axis, value: number) => void;
}

export function AxisSlider({ axis, value, target = value, onMove }: AxisSliderProps): JSX.Element {
  const { label, unit, min, max } = axis;
  const decimals = axisDecimals(axis);
  return (
    <div className={classes.slider}>
      <span aria-hidden="true">{label}</span>
      <NumberEntry
        kind={axis}
        size="xs"
        aria-label={`${label}, typed`}
        unit={unit}
        value={value}
        format={(number) => formatFixed(number, decimals)}
        onChange={(typed = Number.NaN) => Number.isNaN(typed) || onMove(axis, clamp(typed, min, max))}
      />
      <Slider
        size="xs"
        thumbSize={13}
        color="var(--fw-predicted)"
        label={null}
        thumbLabel={label}
        thumbValueText={formatAxisValue(axis, value)}
        min={min}
        max={max}
        step={axis.step ?? 10 ** -decimals}
        precision={decimals}
        value={clamp(target, min, max)}
        onChange={(next) => onMove(axis, next)}
      />
    </div>
  );
}
