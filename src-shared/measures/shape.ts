import { type ShapeFeatures, thicknessAt, wedgeAngle } from '../airfoil/features.ts';
import type { Surfaces } from '../airfoil/section.ts';
import { solidProperties } from '../airfoil/solid.ts';
import { formatNumber } from '../format.ts';
import type { Measure } from './measure.ts';

/** An outline, with the features that one pass over it finds. */
export interface Shape {
  surfaces: Surfaces;
  features: ShapeFeatures;
}

/** A measure that needs no solver. */
export interface ShapeMeasure extends Measure {
  /** In `unit`: about how far another program's reading of the saved file may differ. */
  tolerance: number;
  /** In `unit`: a change that a designer would just notice. With it, the measure is an axis of free-form regions. */
  notch?: number;
  read(shape: Shape): number;
  /** What a limit holds against a free form, where a search could meet it by a trick that only `read` would see. */
  readStrictly?(shape: Shape, side: 'min' | 'max'): number;
}

const LENGTH = { unit: '% c', factor: 100, decimals: 2, leastScale: 1, tolerance: 0.025 };
const STATION = { ...LENGTH, decimals: 1, range: { min: 0, max: 1 }, leastScale: 10, tolerance: 0.25 };
const INERTIA = { unit: '10⁻⁶ c⁴', factor: 1e6, range: { min: 0, max: 0.05 } };
/** Over the last 0.6 % of the chord, as other programs measure it, the wedge may differ by so many degrees. */
const LONGER_WEDGE = { stations: 3, leeway: 0.4 };

function named(label: string): Pick<Measure, 'label' | 'symbol'> {
  return { label, symbol: label };
}

const measures = {
  thickness: {
    ...named('Thickness'),
    ...LENGTH,
    range: { min: 0, max: 0.6 },
    notch: 0.25,
    usual: true,
    read: ({ features }) => features.thickness,
  },
  thicknessPosition: {
    ...named('Thickness position'),
    ...STATION,
    notch: 1,
    read: ({ features }) => features.thicknessPosition,
  },
  camber: {
    ...named('Camber'),
    ...LENGTH,
    range: { min: -0.2, max: 0.2 },
    notch: 0.25,
    usual: true,
    read: ({ features }) => features.camber,
  },
  camberPosition: {
    ...named('Camber position'),
    ...STATION,
    notch: 2,
    read: ({ features }) => features.camberPosition,
  },
  noseRadius: {
    ...named('Nose radius'),
    ...LENGTH,
    range: { min: 0, max: 0.3 },
    tolerance: 0.01,
    notch: 0.05,
    read: ({ features }) => features.noseRadius,
  },
  trailingEdgeAngle: {
    label: 'Trailing-edge angle',
    symbol: 'TE angle',
    unit: '°',
    decimals: 1,
    range: { min: 0, max: 90 },
    leastScale: 5,
    tolerance: 0.05,
    notch: 1,
    read: ({ features }) => features.trailingEdgeAngle,
    readStrictly({ surfaces, features }, side) {
      const longer = wedgeAngle(surfaces, LONGER_WEDGE.stations);
      return side === 'min'
        ? Math.min(features.trailingEdgeAngle, longer + LONGER_WEDGE.leeway)
        : Math.max(features.trailingEdgeAngle, longer - LONGER_WEDGE.leeway);
    },
  },
  area: {
    ...named('Area'),
    ...LENGTH,
    unit: '% c²',
    range: { min: 0, max: 0.6 },
    read: ({ surfaces }) => solidProperties(surfaces).area,
  },
  ixx: {
    label: 'Flapwise inertia',
    symbol: 'Ixx',
    ...INERTIA,
    decimals: 1,
    leastScale: 10,
    tolerance: 0.2,
    read: ({ surfaces }) => solidProperties(surfaces).ixx,
  },
  iyy: {
    label: 'Edgewise inertia',
    symbol: 'Iyy',
    ...INERTIA,
    decimals: 0,
    leastScale: 1000,
    tolerance: 10,
    read: ({ surfaces }) => solidProperties(surfaces).iyy,
  },
} satisfies Record<string, ShapeMeasure>;
export type ShapeMeasureName = keyof typeof measures;
export const SHAPE_MEASURES: Record<ShapeMeasureName, ShapeMeasure> = measures;

export function localThickness(x: number): ShapeMeasure {
  return {
    ...SHAPE_MEASURES.thickness,
    ...named(`Thickness at ${formatNumber(100 * x)} % c`),
    read: ({ surfaces }) => thicknessAt(surfaces, x),
  };
}
