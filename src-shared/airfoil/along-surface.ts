import { minIndex } from 'd3-array';
import { clamp, zip } from 'es-toolkit';
import type { Point, Side } from './section.ts';

/** Values that run round a section, from its trailing edge over the upper surface, as a curve from the nose on each. */
export function bySurface(x: number[], values: number[]): Record<Side, Point[]> {
  const [points, nose] = [zip(x, values), minIndex(x)];
  // Either each surface has a foremost point of its own, or they share one.
  return {
    upper: points.slice(0, nose + 1).reverse(),
    lower: points.slice(x[nose + 1] === x[nose] ? nose + 1 : nose),
  };
}

/** A curve's value between its points, by rising x, and its last value beyond them. */
export function valueAlong(curve: readonly Point[], x: number): number {
  const after = clamp(curve.findLastIndex(([place]) => place <= x) + 1, 1, curve.length - 1);
  const [[left, low], [right, high]] = [curve[after - 1], curve[after]];
  return low + (high - low) * clamp((x - left) / (right - left), 0, 1);
}
