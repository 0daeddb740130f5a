import { distanceBetween } from './contour.ts';
import { resample } from './resample.ts';
import type { Point, Section } from './section.ts';

/** From the nose to the trailing edge, in 1 / chord, positive where the surface is convex. */
export interface SurfaceCurvature {
  x: number[];
  curvature: number[];
}

const POINTS_PER_SURFACE = 80;

/** The signed curvature of the circle through three points, positive when they turn anticlockwise. */
function turning(a: Point, b: Point, c: Point): number {
  const cross = (b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0]);
  return (2 * cross) / (distanceBetween(a, b) * distanceBetween(b, c) * distanceBetween(a, c));
}

export function curvature(section: Section): { upper: SurfaceCurvature; lower: SurfaceCurvature } {
  const points = resample(section, 2 * POINTS_PER_SURFACE + 1);
  const fromNose = (direction: 1 | -1): SurfaceCurvature => {
    const indices = Array.from({ length: POINTS_PER_SURFACE }, (_, i) => POINTS_PER_SURFACE + direction * i);
    return {
      x: indices.map((i) => points[i][0]),
      curvature: indices.map((i) => turning(points[i - 1], points[i], points[i + 1])),
    };
  };
  return { upper: fromNose(-1), lower: fromNose(1) };
}
