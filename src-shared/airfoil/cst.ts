import { OUTLINE_STATIONS, outlineOf } from './outline.ts';
import { type Section, STATIONS, type Surfaces } from './section.ts';
import { blankSurfaces } from './surfaces.ts';

/** The heights at which the surfaces begin and end. They keep a section's axes and trailing-edge gap. */
export interface CstEnds {
  nose: number;
  upper: number;
  lower: number;
}

/**
 * Kulfan's class-shape transformation (Journal of Aircraft 45, 2008) with her leading-edge term.
 * Both surfaces share their first weight, so curvature is continuous around the nose.
 */
export interface CstShape {
  /** The nose weight, `order` upper weights, `order` lower weights, then the nose camber weight. */
  weights: ArrayLike<number>;
  ends: CstEnds;
}

export function cstWeightCount(order: number): number {
  return 2 * order + 2;
}

/** At each station: the class function times each Bernstein polynomial, then the leading-edge term. */
function basisAt(stations: Float64Array, order: number): Float64Array {
  const terms: number[] = [];
  for (const x of stations) {
    let binomial = 1;
    for (let k = 0; k <= order; k++) {
      terms.push(binomial * x ** (k + 0.5) * (1 - x) ** (order - k + 1));
      binomial *= (order - k) / (k + 1);
    }
    terms.push(x * (1 - x) ** (order + 0.5));
  }
  return Float64Array.from(terms);
}

export function cstHeightsAt(stations: Float64Array): (shape: CstShape, into: Surfaces) => Surfaces {
  const bases: Float64Array[] = [];
  return ({ weights, ends }, into) => {
    const order = (weights.length - 2) >> 1;
    bases[order] ??= basisAt(stations, order);
    const basis = bases[order];
    const noseCamber = weights[2 * order + 1];
    for (let i = 0, row = 0; i < stations.length; i++, row += order + 2) {
      const x = stations[i];
      const shared = ends.nose * (1 - x) + noseCamber * basis[row + order + 1];
      const nose = weights[0] * basis[row];
      let upper = shared + nose + ends.upper * x;
      let lower = shared - nose + ends.lower * x;
      for (let k = 1; k <= order; k++) {
        upper += weights[k] * basis[row + k];
        lower += weights[order + k] * basis[row + k];
      }
      into.upper[i] = upper;
      into.lower[i] = lower;
    }
    return into;
  };
}

const fillStations = cstHeightsAt(STATIONS);
const fillOutline = cstHeightsAt(OUTLINE_STATIONS);

export function cstSurfaces(shape: CstShape, into: Surfaces = blankSurfaces()): Surfaces {
  return fillStations(shape, into);
}

export function cstSection(shape: CstShape): Section {
  return outlineOf((into) => fillOutline(shape, into));
}
