import { cross } from 'd3-array';
import type { Axis, Design } from './design.ts';

type Range = Pick<Axis, 'min' | 'max' | 'step'>;

/** As shares of a range: how far storing a value may move it, and typing it to a few digits. */
export const ROUNDING = { least: 1e-5, most: 0.01 };

/** Removes the float noise of sums such as 0.1 + 0.2. */
function withoutFloatNoise(value: number): number {
  return Math.round(value * 1e10) / 1e10 || 0;
}

/** How many values a stepped axis takes; 0 for a continuous one. */
export function levelCount({ min, max, step }: Range): number {
  return step === undefined ? 0 : Math.floor((max - min) / step + 1e-9) + 1;
}

export function levelAt({ min, step = 0 }: Range, index: number): number {
  return withoutFloatNoise(min + index * step);
}

/** The values of a stepped axis, rising; none for a continuous one. */
export function levelsOf(axis: Range): number[] {
  return Array.from({ length: levelCount(axis) }, (_, index) => levelAt(axis, index));
}

/** Clamps a value, then rounds it to a level, or to about a millionth of a continuous range. */
export function snapperOf(axis: Range): (value: number) => number {
  const { min, max, step } = axis;
  if (step === undefined) {
    const scale = 10 ** (5 - Math.floor(Math.log10(max - min)));
    return (value) => Math.min(max, Math.max(min, Math.round(value * scale) / scale || 0));
  }
  const last = levelCount(axis) - 1;
  return (value) => levelAt(axis, Math.min(last, Math.max(0, Math.round((value - min) / step))));
}

/** At most `count` values that span an axis evenly. Those of a stepped axis are levels. */
export function spreadOver(axis: Range, count: number): number[] {
  const length = Math.min(count, levelCount(axis) || count);
  const last = axis.step === undefined ? axis.max : levelAt(axis, levelCount(axis) - 1);
  const snap = snapperOf(axis);
  return Array.from({ length }, (_, i) => snap(axis.min + ((last - axis.min) * i) / Math.max(1, length - 1)));
}

/** Every combination of these values along the axes. */
export function gridOf(axes: Axis[], valuesOf: (axis: Axis) => number[]): Design[] {
  return axes.reduce<Design[]>(
    (designs, axis) => cross(designs, valuesOf(axis), (design, value) => ({ ...design, [axis.name]: value })),
    [{}],
  );
}
