import { extent, max, min } from 'd3-array';
import { clamp, zip } from 'es-toolkit';
import { curvature } from '../airfoil/curvature.ts';
import { type Point, type Section, SIDES, STATIONS, type Surfaces } from '../airfoil/section.ts';
import { camberLineOf, surfacesOf } from '../airfoil/surfaces.ts';
import type { Pressure } from '../flow.ts';
import { formatList } from '../format.ts';
import type { Color } from '../palette.ts';
import { DASHED, DOTTED, type Figure, type FigureAxis, rule, type Series } from './figure.ts';

/** One section among those in a figure. */
export interface Styled {
  name: string;
  color: Color;
  /** For a shape that is not solved yet, or that is only a reference. */
  dashed?: boolean;
  /** A hairline, for bounds and other background. */
  faint?: boolean;
}

export interface Outline extends Styled {
  section: Section;
  filled?: boolean;
  camberLine?: boolean;
}

export const CHORD: FigureAxis = { title: 'x/c', span: [0, 1] };
/** Ordinary sections fit these heights, so the chord line holds still from one design to the next. */
const USUAL_HEIGHTS = [-0.07, 0.13];
/** Of the chord: a magnified change is at most this large. */
const PLAIN_CHANGE = 0.025;
/** Of the chord: surfaces that cross by less than this are not seen to. */
const CROSSING = 0.001;
const MAGNIFICATIONS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];
const STAGNATION = 1.05;
/** In 1 / chord. The nose's curvature is a hundred times that of the rest, where waves show. */
const CURVATURE_SHOWN = { lowest: -3, highest: 2.5 };

/** The topmost first. */
export const listOf = (all: Styled[]): string => formatList(all.map(({ name }) => name).reverse());

export function lineOf({ name, color, dashed, faint }: Styled): Omit<Series, 'points'> {
  return { name, color, dash: dashed ? DASHED : undefined, ...(faint && { width: 1.1, opacity: 0.75 }) };
}

export function sectionFigure(outlines: Outline[], label = `Outlines of ${listOf(outlines)}`): Figure {
  const heights = outlines.flatMap(({ section }) => section.map(([, y]) => y));
  const [lowest = 0, highest = 0] = extent([...USUAL_HEIGHTS, ...heights]);
  const drawn = outlines.flatMap(({ section, filled, camberLine, ...style }): Series[] => [
    { ...lineOf(style), points: [...section, section[0]], fill: filled ? 0.09 : 0 },
    ...(camberLine
      ? [{ ...lineOf(style), points: camberLineOf(surfacesOf(section)), width: 0.8, dash: [8, 3, 1, 3] }]
      : []),
  ]);
  return {
    label,
    x: CHORD,
    y: { title: 'y/c', span: [lowest, highest] },
    series: [{ color: 'grid', width: 1, points: rule(0) }, ...drawn],
    trueAspect: true,
  };
}

/** The round factor that makes the largest of these changes of shape plain to see, with no surfaces crossed. */
export function magnification(from: Surfaces, changed: Surfaces[]): number {
  const moves = changed.flatMap((to) =>
    SIDES.flatMap((side) => [...to[side].map((y, i) => y - from[side][i])]),
  );
  const largest = max(moves, Math.abs) ?? 0;
  const crosses = (factor: number, { upper, lower }: Surfaces): boolean =>
    upper.some(
      (y, i) => factor * (y - lower[i]) + (1 - factor) * (from.upper[i] - from.lower[i]) < -CROSSING,
    );
  const fits = (factor: number): boolean =>
    factor * largest <= PLAIN_CHANGE && !changed.some((to) => crosses(factor, to));
  return (largest > 0 && MAGNIFICATIONS.findLast(fits)) || 1;
}

/** The outline of `from`, moved `factor` times as far as it is from `to`. */
export function magnified(from: Surfaces, to: Surfaces, factor: number): Section {
  const [upper, lower] = SIDES.map((side) =>
    Array.from(STATIONS, (x, i): Point => [x, from[side][i] + factor * (to[side][i] - from[side][i])]),
  );
  return [...upper.reverse(), ...lower.slice(1)];
}

/** Suction is upwards. */
export function pressureFigure(curves: (Styled & { pressure: Pressure })[], title = 'Cp'): Figure {
  const suction = min(curves, ({ pressure }) => min(pressure.cp)) ?? 0;
  return {
    label: `Pressure coefficient along the chord of ${listOf(curves)}`,
    x: CHORD,
    y: { title, span: [STAGNATION, Math.min(1.04 * suction, -1)] },
    series: curves.map((curve) => ({ ...lineOf(curve), points: zip(curve.pressure.x, curve.pressure.cp) })),
  };
}

export function curvatureFigure(outlines: Outline[]): Figure {
  const series = outlines.flatMap((outline) =>
    Object.entries(curvature(outline.section)).map(([side, surface]) => ({
      name: `${outline.name}, ${side}`,
      color: outline.color,
      dash: side === 'lower' ? DOTTED : undefined,
      points: zip(surface.x, surface.curvature),
    })),
  );
  const lowest = min(series, ({ points }) => min(points, ([, value]) => value)) ?? 0;
  return {
    label: `Curvature along the chord of ${listOf(outlines)}`,
    x: CHORD,
    y: {
      title: 'κ (1/c)',
      span: [clamp(lowest - 0.1, CURVATURE_SHOWN.lowest, -0.5), CURVATURE_SHOWN.highest],
    },
    series: [{ color: 'border', width: 1, points: rule(0) }, ...series],
  };
}
