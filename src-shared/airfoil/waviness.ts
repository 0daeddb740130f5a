import { STATION_COUNT, STATIONS } from './section.ts';

const LAST = STATION_COUNT - 1;
const NOSE_END = STATIONS.findIndex((x) => x >= 0.05);
const TAIL_START = STATIONS.findIndex((x) => x >= 0.9);
const INVERSE_WIDTHS = STATIONS.map((x, i) => (i < LAST ? 1 / (STATIONS[i + 1] - x) : 0));
const INVERSE_SPANS = STATIONS.map((_, i) =>
  i > 0 && i < LAST ? 1 / (STATIONS[i + 1] - STATIONS[i - 1]) : 0,
);

/** Fills `into` with a surface's curvature at the inner stations, positive where it is convex. */
export function stationCurvature(
  heights: Float64Array,
  side: 'upper' | 'lower',
  into: Float64Array,
): Float64Array {
  const factor = side === 'upper' ? -2 : 2;
  let before = (heights[1] - heights[0]) * INVERSE_WIDTHS[0];
  for (let i = 1; i < LAST; i++) {
    const after = (heights[i + 1] - heights[i]) * INVERSE_WIDTHS[i];
    const stretch = 1 + ((before + after) * (before + after)) / 4;
    into[i] = (factor * (after - before) * INVERSE_SPANS[i]) / (stretch * Math.sqrt(stretch));
    before = after;
  }
  return into;
}

const depths = new Float64Array(STATION_COUNT + 1);

/**
 * The depth of the strongest reversal beyond the `allowed` ones: the greatest d for which curvature,
 * starting convex at the nose, swings past -d, +d, -d... more than `allowed` times. It is negative
 * when there is no such reversal. Unlike a count it is continuous, so a search can follow it.
 */
export function waviness(curvature: Float64Array, allowed: number): number {
  depths[0] = Number.POSITIVE_INFINITY;
  for (let swing = 1; swing <= allowed + 1; swing++) depths[swing] = Number.NEGATIVE_INFINITY;
  for (let i = 1; i < LAST; i++) {
    for (let swing = allowed + 1; swing > 0; swing--) {
      const here = swing & 1 ? -curvature[i] : curvature[i];
      const depth = Math.min(here, depths[swing - 1]);
      if (depth > depths[swing]) depths[swing] = depth;
    }
  }
  return depths[allowed + 1];
}

const lowestAhead = new Float64Array(STATION_COUNT);

/**
 * The height of the tallest hump in curvature aft of the nose: how far it rises and falls again. A
 * surface can ripple like this, and trip its flow just where an operating point likes, with no reversal.
 */
export function curvatureBump(curvature: Float64Array): number {
  lowestAhead[NOSE_END] = curvature[NOSE_END];
  for (let i = NOSE_END + 1; i < LAST; i++) lowestAhead[i] = Math.min(lowestAhead[i - 1], curvature[i]);
  let lowestBehind = Number.POSITIVE_INFINITY;
  let tallest = 0;
  for (let i = LAST - 1; i > NOSE_END; i--) {
    lowestBehind = Math.min(lowestBehind, curvature[i]);
    tallest = Math.max(tallest, curvature[i] - Math.max(lowestAhead[i], lowestBehind));
  }
  return tallest;
}

/** The sharpest bend, either way, in the last tenth of the chord. */
export function tailCurvature(curvature: Float64Array): number {
  let sharpest = 0;
  for (let i = TAIL_START; i < LAST; i++) sharpest = Math.max(sharpest, Math.abs(curvature[i]));
  return sharpest;
}
