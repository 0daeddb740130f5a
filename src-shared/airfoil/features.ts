import { STATION_COUNT, STATIONS, type Surfaces } from './section.ts';

/** Lengths are fractions of the chord; the angle is in degrees. */
export interface ShapeFeatures {
  thickness: number;
  thicknessPosition: number;
  /** The mean line's greatest distance from the chord line: negative when that is below it. */
  camber: number;
  camberPosition: number;
  noseRadius: number;
  trailingEdgeAngle: number;
}

const LAST = STATION_COUNT - 1;
const STATION_ANGLE = Math.PI / LAST;
const ROOTS = STATIONS.map(Math.sqrt);
/** Less camber than this is rounding, and has no position. */
const NO_CAMBER = 1e-5;

const thicknesses = new Float64Array(STATION_COUNT);
const meanLine = new Float64Array(STATION_COUNT);

/** The value farthest from zero, from a parabola through the three stations around it. */
function peak(values: Float64Array): { value: number; x: number } {
  let top = 1;
  for (let i = 2; i < LAST; i++) if (Math.abs(values[i]) > Math.abs(values[top])) top = i;
  const slope = (values[top + 1] - values[top - 1]) / 2;
  const bend = values[top + 1] - 2 * values[top] + values[top - 1];
  const offset = bend === 0 ? 0 : Math.max(-1, Math.min(1, -slope / bend));
  return {
    value: values[top] + offset * (slope + (offset * bend) / 2),
    x: (1 - Math.cos((top + offset) * STATION_ANGLE)) / 2,
  };
}

/** A round nose is 2 sqrt(2 r x) thick, so thickness over sqrt(x) is extrapolated to the nose. */
function noseRadius(): number {
  const first = thicknesses[1] / ROOTS[1];
  const second = thicknesses[2] / ROOTS[2];
  const atNose = first - ((second - first) * ROOTS[1]) / (ROOTS[2] - ROOTS[1]);
  return (atNose * atNose) / 8;
}

/** In degrees, between the surfaces' chords from so many stations before the edge. */
export function wedgeAngle({ upper, lower }: Surfaces, stations: number): number {
  const slope = (heights: Float64Array): number =>
    Math.atan((heights[LAST] - heights[LAST - stations]) / (1 - STATIONS[LAST - stations]));
  return ((slope(lower) - slope(upper)) * 180) / Math.PI;
}

export function measureShape(surfaces: Surfaces): ShapeFeatures {
  const { upper, lower } = surfaces;
  const noseY = upper[0];
  const chordSlope = (upper[LAST] + lower[LAST]) / 2 - noseY;
  for (let i = 0; i <= LAST; i++) {
    thicknesses[i] = upper[i] - lower[i];
    meanLine[i] = (upper[i] + lower[i]) / 2 - noseY - chordSlope * STATIONS[i];
  }
  const thickest = peak(thicknesses);
  const crest = peak(meanLine);
  return {
    thickness: thickest.value,
    thicknessPosition: thickest.x,
    camber: crest.value,
    camberPosition: Math.abs(crest.value) > NO_CAMBER ? crest.x : 0,
    noseRadius: noseRadius(),
    trailingEdgeAngle: wedgeAngle(surfaces, 1),
  };
}

/** Interpolates in the stations' angle, in which a round nose is as smooth as the rest. */
export function heightAt(heights: Float64Array, x: number): number {
  const position = Math.acos(1 - 2 * x) / STATION_ANGLE;
  const i = Math.max(1, Math.min(LAST - 1, Math.round(position)));
  const offset = position - i;
  const before = heights[i - 1];
  const here = heights[i];
  const after = heights[i + 1];
  return here + (offset * (after - before + offset * (after - 2 * here + before))) / 2;
}

export function thicknessAt({ upper, lower }: Surfaces, x: number): number {
  return heightAt(upper, x) - heightAt(lower, x);
}

/** The height that a CST weight of 1 gives at each station. */
export const ENVELOPE: Float64Array = STATIONS.map((x, i) => ROOTS[i] * (1 - x));

/**
 * The least thickness relative to `ENVELOPE`, negative where the surfaces cross. Plain thickness
 * would not do: it vanishes at both edges of every section.
 */
export function clearance({ upper, lower }: Surfaces): { value: number; station: number } {
  let value = Number.POSITIVE_INFINITY;
  let station = 1;
  for (let i = 1; i < LAST; i++) {
    const relative = (upper[i] - lower[i]) / ENVELOPE[i];
    if (relative < value) {
      value = relative;
      station = i;
    }
  }
  return { value, station };
}
