import { difference, omit } from 'es-toolkit';
import { axisDecimals } from '../../../src-shared/format.ts';
import { SHAPE_MEASURES, type ShapeMeasureName } from '../../../src-shared/measures/shape.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { levelsOf, snapperOf } from '../../../src-shared/problem/grid.ts';
import { allows, type Bounds, type Region } from '../../../src-shared/problem/region.ts';

/** Its limits leave it no change that a designer would notice. */
export function isPinned(axis: Axis): boolean {
  if (axis.kind !== 'feature') return false;
  return axis.max - axis.min < (SHAPE_MEASURES[axis.name as ShapeMeasureName].notch ?? 0);
}

export function boundsOn(region: Region, axis: Axis): Bounds {
  return region[axis.name] ?? { min: axis.min, max: axis.max };
}

/** Bounds that span their axis leave it free. */
export function withBounds(region: Region, axis: Axis, bounds: Bounds): Region {
  const spans = !bounds.only && bounds.min <= axis.min && bounds.max >= snapperOf(axis)(axis.max);
  return spans ? omit(region, [axis.name]) : { ...region, [axis.name]: bounds };
}

/** The bounds that allow just these levels, given in rising order. */
export function boundsAllowing(axis: Axis, only: number[]): Bounds {
  const [min, max] = [only[0], only[only.length - 1]];
  const between = levelsOf(axis).filter((level) => level >= min && level <= max);
  return between.length === only.length ? { min, max } : { min, max, only };
}

/** The levels that are left out between those allowed. */
export function gapsIn(axis: Axis, { only }: Bounds): number[] {
  if (!only) return [];
  const span = { min: Math.min(...only), max: Math.max(...only) };
  return levelsOf(axis).filter((level) => allows(span, level) && !allows({ ...span, only }, level));
}

/** With other ends. The gaps stay, unless the ends hold nothing else. */
export function withEnds(axis: Axis, bounds: Bounds, min: number, max: number): Bounds {
  const gaps = gapsIn(axis, bounds);
  if (gaps.length === 0) return { min, max };
  const within = levelsOf(axis).filter((level) => allows({ min, max }, level));
  // A half-typed end may leave no level, and must not cost the gaps.
  if (within.length === 0) return { ...bounds, min, max };
  const only = difference(within, gaps);
  return only.length === 0 || only.length === within.length ? { min, max } : boundsAllowing(axis, only);
}

/** A dragged value as a person would have typed it, who has this part of the axis in view. */
export function rounded(axis: Axis, value: number, [min, max] = [axis.min, axis.max]): number {
  return snapperOf(axis)(Number(value.toFixed(axisDecimals({ ...axis, min, max }))));
}
