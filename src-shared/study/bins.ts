import { extent, tickStep } from 'd3-array';
import { clamp } from 'es-toolkit';
import type { Axis, Design, DesignSpace } from '../problem/design.ts';
import { levelCount } from '../problem/grid.ts';

const MOST_LEVELS = 24;
const ROUGH_BIN_COUNT = 12;

/** An axis in few enough steps to draw. Each level is the middle of a bin. */
export type BinnedAxis = Axis & { step: number };

/** Where a design lies along the designer's axes. */
export function placeOf(space: DesignSpace, design: Design): number[] {
  const measures = space.measure(design);
  return space.designerAxes.map(({ name }) => measures[name]);
}

/** The designer's axes in their own steps where these are few, and otherwise in round ones that span the places. */
export function binnedAxes(space: DesignSpace, places: number[][]): BinnedAxis[] {
  return space.designerAxes.map((axis, index) => {
    if (axis.step !== undefined && levelCount(axis) <= MOST_LEVELS) return { ...axis, step: axis.step };
    const [low = 0, high = 0] = extent(places, (place) => place[index]);
    const [min, max] = low < high ? [low, high] : [axis.min, axis.max];
    const step = tickStep(min, max, ROUGH_BIN_COUNT) || 1;
    return { ...axis, step, min: step * Math.round(min / step), max: step * Math.round(max / step) };
  });
}

export function binOf(axis: BinnedAxis, value: number): number {
  return clamp(Math.round((value - axis.min) / axis.step), 0, levelCount(axis) - 1);
}
