import { Slider } from '@mantine/core';
import { clamp } from 'es-toolkit';
import { type JSX, memo } from 'react';
import { formatFixed, withUnit } from '../../../src-shared/format.ts';
import type { NumberKind } from '../../../src-shared/formats/typed-number.ts';
import { NumberEntry } from '../../components/NumberEntry.tsx';
import classes from './Explore.module.css';
import type { Move } from './moves.ts';

/** A lever or a variable, as a slider shows it. */
export interface Control {
  label: string;
  meaning?: string;
  unit: string;
  min: number;
  max: number;
  step: number;
  decimals: number;
  /** What may be typed, where that is bounded. */
  kind?: NumberKind;
  moveTo(value: number): Move;
}

interface AxisSliderProps {
  control: Control;
  /** What the shape has, which a limit may keep short of what was asked. */
  value: number;
  onMove: (move: Move) => void;
}

export const AxisSlider = memo(({ control, value, onMove }: AxisSliderProps): JSX.Element => {
  const { label, meaning, unit, min, max, step, decimals, kind, moveTo } = control;
  return (
    <div className={classes.slider}>
      <span aria-hidden="true" title={meaning}>
        {label}
      </span>
      <NumberEntry
        kind={kind}
        size="xs"
        aria-label={`${label}, typed`}
        unit={unit}
        value={value}
        format={(number) => formatFixed(number, decimals)}
        onChange={(typed = Number.NaN) => Number.isFinite(typed) && onMove(moveTo(typed))}
      />
      <Slider
        size="xs"
        thumbSize={13}
        color="var(--fw-predicted)"
        label={null}
        thumbLabel={label}
        thumbValueText={withUnit(formatFixed(value, decimals), unit)}
        min={min}
        max={max}
        step={step}
        precision={decimals}
        value={clamp(value, min, max)}
        onChange={(next) => onMove(moveTo(next))}
      />
    </div>
  );
});
