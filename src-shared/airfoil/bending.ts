import { range } from 'd3-array';
import { contourOf } from './contour.ts';
import type { Section, Side } from './section.ts';

const NOSE = [0.008, 0.012, 0.017, 0.023, 0.03, 0.039];
const BODY = range(5, 99).map((percent) => percent / 100);
const EDGE = [0.99, 0.996];

/** Where curvature is read. */
export const BEND_STATIONS: number[] = [...NOSE, ...BODY, ...EDGE];
/** Reversals and ripples are counted between these places in `BEND_STATIONS`: from 5 to 98 % of the chord. */
export const COUNTED = { first: NOSE.length, last: NOSE.length + BODY.length - 1 };
/** In 1 / chord: lesser curvature has no sign, and a lesser rise or fall is no ripple. */
export const THRESHOLDS = { reversals: 0.06, ripples: 0.05 };

/** Three heights this far apart give a curvature that a file's rounding does not disturb. */
const SPANS = BEND_STATIONS.map((x) => Math.min(0.015, 0.3 * x, 1 - x));
/** The three stations around each of `BEND_STATIONS`. */
export const STENCILS: Float64Array = Float64Array.from(
  BEND_STATIONS.flatMap((x, i) => [x - SPANS[i], x, Math.min(1, x + SPANS[i])]),
);

/** From heights at `STENCILS`. */
export function slopeAt(heights: Float64Array, station: number): number {
  return (heights[3 * station + 2] - heights[3 * station]) / (2 * SPANS[station]);
}

/** The second derivative from heights at `STENCILS`, positive where the surface is convex. */
export function bendAt(heights: Float64Array, station: number, side: Side): number {
  const sag = heights[3 * station] - 2 * heights[3 * station + 1] + heights[3 * station + 2];
  return (side === 'upper' ? -sag : sag) / (SPANS[station] * SPANS[station]);
}

export function curvatureFrom(slope: number, bend: number): number {
  const stretch = 1 + slope * slope;
  return bend / (stretch * Math.sqrt(stretch));
}

/** How often curvature changes sign. */
function reversals(curvature: Float64Array, threshold: number): number {
  let [count, sign] = [0, 0];
  for (let i = COUNTED.first; i <= COUNTED.last; i++) {
    if (Math.abs(curvature[i]) <= threshold) continue;
    if (sign * curvature[i] < 0) count++;
    sign = curvature[i];
  }
  return count;
}

/** How often curvature turns from falling to rising or back. `way` is how it comes in, or 0 for either. */
function turns(curvature: Float64Array, threshold: number, first: number, last: number, way: number): number {
  let [count, extreme] = [0, curvature[first]];
  for (let i = first + 1; i <= last; i++) {
    const change = curvature[i] - extreme;
    if (change * way > 0) extreme = curvature[i];
    else if (Math.abs(change) > threshold) {
      if (way !== 0) count++;
      way = Math.sign(change);
      extreme = curvature[i];
    }
  }
  return count;
}

/** Each takes a surface's curvature at `BEND_STATIONS`. */
export const COUNTS = {
  reversals,
  ripples: (curvature: Float64Array, threshold: number): number =>
    turns(curvature, threshold, COUNTED.first, COUNTED.last, 0),
};
export type CountName = keyof typeof COUNTS;

/** Behind a fair nose, curvature only falls. */
export function noseRipples(curvature: Float64Array): number {
  return turns(curvature, THRESHOLDS.ripples, 0, COUNTED.first, -1);
}

/** As `ripples`, but a first rise counts too, as curvature comes falling from the nose. */
export function ripplesBehindNose(curvature: Float64Array, threshold: number): number {
  return turns(curvature, threshold, COUNTED.first, COUNTED.last, -1);
}

/** The reversals and ripples of any outline, such as a baseline. */
export function curvatureCounts(section: Section): Record<CountName, Record<Side, number>> {
  const { at, reach, nose, length } = contourOf(section);
  const [noseX] = at(nose);
  const [upper, lower] = (['upper', 'lower'] as const).map((side) => {
    const heights = STENCILS.map((x) => at(reach(noseX + x, side === 'upper' ? 0 : length))[1]);
    return Float64Array.from(BEND_STATIONS, (_, i) =>
      curvatureFrom(slopeAt(heights, i), bendAt(heights, i, side)),
    );
  });
  const counted = (name: CountName): Record<Side, number> => ({
    upper: COUNTS[name](upper, THRESHOLDS[name]),
    lower: COUNTS[name](lower, THRESHOLDS[name]),
  });
  return { reversals: counted('reversals'), ripples: counted('ripples') };
}
