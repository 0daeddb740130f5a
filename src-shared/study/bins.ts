import { range } from 'd3-array';
import { clamp } from 'es-toolkit';
import { axisDecimals, formatFixed, formatNumber } from '../format.ts';
import type { Axis, Design, DesignSpace } from '../problem/design.ts';
import { levelCount, levelsOf } from '../problem/grid.ts';

const MOST_LEVELS = 24;
const BIN_COUNT = 12;

export interface Bins {
  labels: string[];
  indexOf(value: number): number;
}

/** A stepped axis's own levels where they are few, and equal intervals, named by their middles, otherwise. */
export function binsOf(axis: Axis): Bins {
  const { min, max, step } = axis;
  const byLevel = step !== undefined && levelCount(axis) <= MOST_LEVELS;
  const width = byLevel ? step : (max - min) / BIN_COUNT;
  const middles = byLevel ? levelsOf(axis) : range(BIN_COUNT).map((bin) => min + (bin + 0.5) * width);
  return {
    labels: middles.map((value) =>
      byLevel ? formatFixed(value, axisDecimals(axis)) : formatNumber(value, 3),
    ),
    indexOf: (value) => clamp(Math.round((value - middles[0]) / width) || 0, 0, middles.length - 1),
  };
}

/** Where a design lies along the designer's axes. */
export function placeOf(space: DesignSpace, design: Design): number[] {
  const measures = space.measure(design);
  return space.designerAxes.map(({ name }) => measures[name]);
}
