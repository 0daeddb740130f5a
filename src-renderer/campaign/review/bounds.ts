import { omit } from 'es-toolkit';
import { axisDecimals } from '../../../src-shared/format.ts';
import type { Axis } from '../../../src-shared/problem/design.ts';
import { levelsOf, snapperOf } from '../../../src-shared/problem/grid.ts';
import type { Bounds, Region } from '../../../src-shared/problem/region.ts';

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

/** A dragged value as a person would have typed it. */
export function rounded(axis: Axis, value: number): number {
  return snapperOf(axis)(Number(value.toFixed(axisDecimals(axis))));
}
