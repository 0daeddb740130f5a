import { line } from 'd3-shape';
import type { Point, Section } from '../../src-shared/airfoil/section.ts';

/** An SVG path through the points, `chord` units long, with y upwards from the origin. */
export function outlinePath(points: Section, chord: number): string {
  const path = line<Point>()
    .x(([x]) => x * chord)
    .y(([, y]) => -y * chord)
    .digits(2);
  return path(points) ?? '';
}
