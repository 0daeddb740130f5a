import type { Point, Section, Surfaces } from './section.ts';

const POINTS_PER_SURFACE = 123;

/** The chord stations of XFOIL's NACA command. With them, its panelling of our points is its own. */
export const OUTLINE_STATIONS: Float64Array = Float64Array.from(
  { length: POINTS_PER_SURFACE },
  (_, index) => {
    const fraction = index / (POINTS_PER_SURFACE - 1);
    return 1 - 2.5 * fraction * (1 - fraction) ** 1.5 - (1 - fraction) ** 2.5;
  },
);

/** Joins heights at `OUTLINE_STATIONS` into a section. */
export function outlineOf(heights: (into: Surfaces) => Surfaces): Section {
  const { upper, lower } = heights({
    upper: new Float64Array(POINTS_PER_SURFACE),
    lower: new Float64Array(POINTS_PER_SURFACE),
  });
  const pointsOf = (surface: Float64Array): Point[] =>
    Array.from(OUTLINE_STATIONS, (x, i) => [x, surface[i]]);
  return [...pointsOf(upper).reverse(), ...pointsOf(lower).slice(1)];
}
