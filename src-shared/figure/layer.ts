import { bisectLeft, max, minIndex } from 'd3-array';
import { zip } from 'es-toolkit';
import type { Point, Section } from '../airfoil/section.ts';
import {
  type BoundaryLayer,
  flowFeatures,
  type PointLayers,
  type Reversal,
  SIDES,
  type Side,
  type SurfaceLayer,
} from '../layer/layer.ts';
import { LAMINAR_THROUGHOUT } from '../layer/words.ts';
import { DOTTED, type Figure, rule, type Series, spanOf } from './figure.ts';
import { CHORD, listOf, type Styled, sectionFigure } from './section.ts';

export interface LayerCurve extends Styled {
  layer: BoundaryLayer;
}

/** Ahead of this, friction is many times that of the rest, and would flatten it. */
const BEHIND_NOSE = 0.08;
const MOST_SHAPE_FACTOR = 8;
const PER_THOUSAND = 1000;

/** From the nose to the tail. */
function surfaceOf(section: Section, side: Side): Section {
  const nose = minIndex(section, ([x]) => x);
  return side === 'upper' ? section.slice(0, nose + 1).reverse() : section.slice(nose);
}

function placeOn(surface: Section, x: number): Point {
  const after = bisectLeft(
    surface.map(([station]) => station),
    x,
    1,
    surface.length - 1,
  );
  const [[x0, y0], [x1, y1]] = [surface[after - 1], surface[after]];
  return [x, y0 + ((y1 - y0) * (x - x0)) / (x1 - x0)];
}

/** Of the palette's series, one that no section is drawn in. */
const MAGENTA = 3;

/** Transition, bubbles and separation, to be drawn over the outline that was solved. */
export function flowMarks(section: Section, { layer, color }: Pick<LayerCurve, 'layer' | 'color'>): Series[] {
  const features = flowFeatures(layer);
  return SIDES.flatMap((side): Series[] => {
    const surface = surfaceOf(section, side);
    const { transition, bubbles, separation } = features[side];
    const stretch = ({ from, to }: Reversal): Pick<Series, 'points' | 'width'> => ({
      points: [placeOn(surface, from), ...surface.filter(([x]) => x > from && x < to), placeOn(surface, to)],
      width: 5,
    });
    return [
      ...bubbles.map((bubble): Series => ({ name: 'Bubble', color: MAGENTA, ...stretch(bubble) })),
      ...(separation ? [{ name: 'Separated', color: 'failed' as const, ...stretch(separation) }] : []),
      ...(transition < LAMINAR_THROUGHOUT
        ? [{ name: 'Transition', color, mark: 'diamond' as const, points: [placeOn(surface, transition)] }]
        : []),
    ];
  });
}

/** The last section is in focus. The others lie beneath it, so that each one's marks can be told apart. */
export function flowFigure(curves: (LayerCurve & { section: Section })[]): Figure {
  const stacked: typeof curves = [];
  let floor: number | undefined;
  for (const curve of curves.toReversed()) {
    const heights = curve.section.map(([, y]) => y);
    const drop = floor === undefined ? 0 : floor - Math.max(...heights) - 0.02;
    floor = Math.min(...heights) + drop;
    stacked.unshift({ ...curve, section: curve.section.map(([x, y]): Point => [x, y + drop]) });
  }
  const outlines = stacked.map(({ name, color, section }) => ({ name, color, section, filled: true }));
  const figure = sectionFigure(outlines, `Transition, bubbles and separation on ${listOf(curves)}`);
  const marks = stacked.flatMap((curve) => flowMarks(curve.section, { ...curve, color: 'text' }));
  return {
    ...figure,
    y: { ...figure.y, span: spanOf(stacked.flatMap(({ section }) => section.map(([, y]) => y))) },
    series: [...figure.series.filter(({ name }) => name), ...marks],
    compact: true,
  };
}

function alongChord(curves: LayerCurve[], read: (surface: SurfaceLayer) => number[]): Series[] {
  return curves.flatMap(({ name, color, layer }) =>
    SIDES.toReversed().map((side) => ({
      name: `${name}, ${side}`,
      color,
      dash: side === 'lower' ? DOTTED : undefined,
      points: zip(layer[side].x, read(layer[side])),
    })),
  );
}

function valuesBehindNose(series: Series[]): number[] {
  return series.flatMap(({ points }) => points.flatMap(([x, value]) => (x > BEHIND_NOSE ? value : [])));
}

export function frictionFigure(curves: LayerCurve[]): Figure {
  const series = alongChord(curves, ({ friction }) => friction.map((value) => PER_THOUSAND * value));
  return {
    label: `Skin friction along the chord of ${listOf(curves)}`,
    x: CHORD,
    y: { title: '1000 Cf', span: spanOf([0, ...valuesBehindNose(series)]) },
    series: [{ color: 'dimmed', width: 1, points: rule(0) }, ...series],
  };
}

export function shapeFactorFigure(curves: LayerCurve[]): Figure {
  const series = alongChord(curves, ({ shapeFactor }) => shapeFactor);
  const highest = max(series, ({ points }) => max(points, ([, value]) => value)) ?? 0;
  return {
    label: `Shape factor along the chord of ${listOf(curves)}`,
    x: CHORD,
    y: { title: 'H', span: [1, Math.min(1.05 * highest, MOST_SHAPE_FACTOR)] },
    series,
  };
}

/** How a band's drag divides, from one end to the other. */
export function dragPartsFigure(curves: (Styled & { layers: PointLayers })[]): Figure {
  const series = curves.flatMap(({ name, color, layers }): Series[] => [
    { name: `${name}, pressure`, color, dash: DOTTED, points: layers.map(({ cl, cdp }) => [cl, cdp]) },
    {
      name: `${name}, friction`,
      color,
      points: layers.map((layer) => [layer.cl, flowFeatures(layer).frictionDrag]),
    },
  ]);
  return {
    label: `Friction and pressure drag along the band of ${listOf(curves)}`,
    x: { title: 'CL' },
    y: { title: 'CD' },
    series,
  };
}
