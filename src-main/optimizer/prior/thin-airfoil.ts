import { once } from 'es-toolkit';
import { STATION_COUNT, STATIONS, type Surfaces } from '../../../src-shared/airfoil/section.ts';
import type { Flap } from '../../../src-shared/flow.ts';

export const RADIANS_PER_DEGREE = Math.PI / 180;

const PANELS = STATION_COUNT - 1;
const STEP = Math.PI / PANELS;
/** Of `STATIONS`, those where the flow is followed: closest at the nose, where suction peaks are narrow. */
export const PROBES = [
  1, 2, 3, 4, 5, 7, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 52, 56, 58, 60,
];
export const PROBE_COUNT: number = PROBES.length;
/** The theory is singular at the trailing edge, so the station before stands in for it. */
const SAMPLED = PROBES.map((station) => Math.min(station, PANELS - 1));
export const PROBE_X: number[] = SAMPLED.map((station) => STATIONS[station]);
/** Shorter waves would fall between the probes. */
const WAVE_CUTOFF = 32;
/** Stations at 0.6, 27, 65 and 95 % of the chord, and the trailing edge. */
const THICKNESS_STATIONS = [3, 21, 36, 51, 60];

/**
 * Where each term lies among a surface's. At each probe: the speeds that thickness and camber induce, and
 * the surface's slope. The last two are scaled by sqrt(x), which keeps them finite at the nose.
 */
export const TERM = {
  source: 0,
  vortex: PROBE_COUNT,
  slope: 2 * PROBE_COUNT,
  zeroLiftAngle: 3 * PROBE_COUNT,
  moment: 3 * PROBE_COUNT + 1,
  idealAngle: 3 * PROBE_COUNT + 2,
  thickness: 3 * PROBE_COUNT + 3,
} as const;
export const TERM_COUNT: number = TERM.thickness + THICKNESS_STATIONS.length;

const FIRST_COSINE = Float64Array.from({ length: PANELS }, (_, panel) => Math.cos((panel + 0.5) * STEP));

/** Takes a cosine series, given at the panels' middles, to the matching sine series at the probes. */
const conjugateMatrix = once((): Float64Array => {
  // Each product of a sine and a cosine is two sines, so one sum for each distance serves every entry.
  const sums = Float64Array.from({ length: 2 * PANELS }, (_, distance) => {
    let sum = 0;
    for (let wave = 1; wave < PANELS; wave++)
      sum += Math.sin(wave * (distance + 0.5) * STEP) / (1 + (wave / WAVE_CUTOFF) ** 6);
    return sum / PANELS;
  });
  return Float64Array.from({ length: PROBE_COUNT * PANELS }, (_, entry) => {
    const [station, panel] = [SAMPLED[Math.floor(entry / PANELS)], entry % PANELS];
    return sums[station + panel] + (station > panel ? sums[station - panel - 1] : -sums[panel - station]);
  });
});

const camberSlope = new Float64Array(PANELS);
const thicknessRise = new Float64Array(PANELS);

/**
 * A section by thin-airfoil theory, in the terms of Weber's method (ARC R&M 2918). The upper surface's come
 * first, then the lower's as if it were turned upside down. Every term is linear in the heights.
 */
export function shapeTerms({ upper, lower }: Surfaces, flap: Flap | null): Float64Array {
  const gap = upper[PANELS] - lower[PANELS];
  const hinge = flap?.hinge ?? 1;
  const flapSlope = -(flap?.angle ?? 0) * RADIANS_PER_DEGREE;
  let [mean, first, second] = [0, 0, 0];
  for (let panel = 0; panel < PANELS; panel++) {
    const width = STATIONS[panel + 1] - STATIONS[panel];
    const above = upper[panel + 1] - upper[panel];
    const below = lower[panel + 1] - lower[panel];
    const onFlap = Math.min(width, Math.max(0, STATIONS[panel + 1] - hinge));
    const slope = ((above + below) / 2 + flapSlope * onFlap) / width;
    camberSlope[panel] = slope;
    thicknessRise[panel] = (above - below - gap * width) / (2 * STEP);
    mean += slope / PANELS;
    first += (2 * slope * FIRST_COSINE[panel]) / PANELS;
    second += (2 * slope * (2 * FIRST_COSINE[panel] * FIRST_COSINE[panel] - 1)) / PANELS;
  }

  const terms = new Float64Array(2 * TERM_COUNT);
  const set = (term: number, ofUpper: number, ofLower: number): void => {
    terms[term] = ofUpper;
    terms[TERM_COUNT + term] = ofLower;
  };
  const setOdd = (term: number, value: number): void => set(term, value, -value);
  const setEven = (term: number, value: number): void => set(term, value, value);
  const conjugate = conjugateMatrix();
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    let [vortex, source] = [0, 0];
    for (let panel = 0, entry = probe * PANELS; panel < PANELS; panel++, entry++) {
      vortex += conjugate[entry] * camberSlope[panel];
      source += conjugate[entry] * thicknessRise[panel];
    }
    const [fore, aft] = [Math.sqrt(PROBE_X[probe]), Math.sqrt(1 - PROBE_X[probe])];
    const [before, after] = [SAMPLED[probe] - 1, SAMPLED[probe] + 1];
    const scale = fore / (STATIONS[after] - STATIONS[before]);
    setEven(TERM.source + probe, source / (fore * aft));
    setOdd(TERM.vortex + probe, vortex * fore - mean * aft);
    set(TERM.slope + probe, scale * (upper[after] - upper[before]), scale * (lower[before] - lower[after]));
  }
  setOdd(TERM.zeroLiftAngle, mean - first / 2);
  setOdd(TERM.moment, (Math.PI / 4) * (second - first));
  setOdd(TERM.idealAngle, mean);
  for (const [place, station] of THICKNESS_STATIONS.entries())
    setEven(TERM.thickness + place, upper[station] - lower[station]);
  return terms;
}
