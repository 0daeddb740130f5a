import { once, range, sumBy } from 'es-toolkit';
import { STATION_COUNT, STATIONS, type Surfaces } from '../../../src-shared/airfoil/section.ts';
import type { Flap } from '../../../src-shared/flow.ts';

export const RADIANS_PER_DEGREE = Math.PI / 180;

const PANELS = STATION_COUNT - 1;
const STEP = Math.PI / PANELS;
/** The stations where speeds are sampled: closest at the nose, where suction peaks are narrow. */
const PROBES = [2, 3, 5, 7, 9, 12, 15, 18, 21, 24, 27, 30, 33, 36, 39, 42, 45, 48, 52, 56];
export const PROBE_COUNT: number = PROBES.length;
export const PROBE_X: number[] = PROBES.map((station) => STATIONS[station]);
/** Shorter waves would fall between the probes. */
const WAVE_CUTOFF = 32;
/** The stations, at 0.6 % and 95 % of the chord, whose thickness stands for each end's. */
const NOSE = 3;
const TAIL = 51;

/** The inviscid speed along one surface is `level cos(alpha) + tilt sin(alpha)` at each probe. */
export interface Side {
  level: number[];
  tilt: number[];
  /** The length of surface since the probe before. */
  arc: number[];
}

/** All that depends on the shape alone. */
export interface OuterFlow {
  upper: Side;
  lower: Side;
  /** In radians. */
  zeroLiftAngle: number;
  liftSlope: number;
  moment: number;
  thickness: number;
  noseThickness: number;
  tailThickness: number;
  gap: number;
  /** How unevenly the speed varies behind the nose. */
  waviness: number;
}

const middleAngle = (panel: number): number => (panel + 0.5) * STEP;
const FIRST_COSINE = Float64Array.from({ length: PANELS }, (_, panel) => Math.cos(middleAngle(panel)));
const COTANGENT = PROBES.map((station) => 1 / Math.tan((station * STEP) / 2));
const SINE = PROBES.map((station) => Math.sin(station * STEP));

/** Takes a cosine series, given at the panels' middles, to the matching sine series at the probes. */
const conjugateMatrix = once((): Float64Array => {
  const waves = range(1, PANELS);
  const cosines = range(PANELS).map((panel) => waves.map((wave) => Math.cos(wave * middleAngle(panel))));
  const rows = PROBES.flatMap((station) => {
    const sines = waves.map((wave) => Math.sin(wave * station * STEP) / (1 + (wave / WAVE_CUTOFF) ** 6));
    return cosines.map((series) => (2 * sumBy(series, (cosine, index) => cosine * sines[index])) / PANELS);
  });
  return new Float64Array(rows);
});

const camberSlope = new Float64Array(PANELS);
const thicknessRise = new Float64Array(PANELS);

/** Surface speeds by Weber's method (ARC R&M 2918): thin-airfoil theory with Riegels's nose factor. */
export function outerFlow(surfaces: Surfaces, flap: Flap | null): OuterFlow {
  const { upper, lower } = surfaces;
  const gap = upper[PANELS] - lower[PANELS];
  const hinge = flap?.hinge ?? 1;
  const flapSlope = -(flap?.angle ?? 0) * RADIANS_PER_DEGREE;
  let [mean, first, second, thickness] = [0, 0, 0, 0];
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
    thickness = Math.max(thickness, upper[panel] - lower[panel]);
  }
  const flow: OuterFlow = {
    upper: { level: [], tilt: [], arc: [] },
    lower: { level: [], tilt: [], arc: [] },
    zeroLiftAngle: mean - first / 2,
    liftSlope: 2 * Math.PI * (1 + 0.77 * thickness),
    moment: (Math.PI / 4) * (second - first),
    thickness,
    noseThickness: upper[NOSE] - lower[NOSE],
    tailThickness: upper[TAIL] - lower[TAIL],
    gap,
    waviness: 0,
  };
  const conjugate = conjugateMatrix();
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    let vortex = -mean * COTANGENT[probe];
    let source = 0;
    for (let panel = 0, entry = probe * PANELS; panel < PANELS; panel++, entry++) {
      vortex += conjugate[entry] * camberSlope[panel];
      source += conjugate[entry] * thicknessRise[panel];
    }
    const terms = { source: (2 * source) / SINE[probe], vortex };
    addProbe(flow, surfaces, probe, terms, 1);
    addProbe(flow, surfaces, probe, terms, -1);
  }
  flow.waviness = Math.sqrt(bending(flow.upper.level) + bending(flow.lower.level));
  return flow;
}

function bending(speeds: number[]): number {
  let sum = 0;
  for (let probe = 5; probe < PROBE_COUNT - 1; probe++)
    sum += (speeds[probe - 1] - 2 * speeds[probe] + speeds[probe + 1]) ** 2;
  return sum;
}

function slopeAt(heights: Float64Array, station: number): number {
  return (heights[station + 1] - heights[station - 1]) / (STATIONS[station + 1] - STATIONS[station - 1]);
}

/**
 * `sign` is 1 for the upper surface. The products of camber, thickness and angle are second-order terms
 * that Weber leaves out. Their factors are a least-squares fit to a panel method, and halve the error.
 */
function addProbe(
  flow: OuterFlow,
  { upper, lower }: Surfaces,
  probe: number,
  { source, vortex }: { source: number; vortex: number },
  sign: 1 | -1,
): void {
  const side = sign > 0 ? flow.upper : flow.lower;
  const heights = sign > 0 ? upper : lower;
  const station = PROBES[probe];
  const [above, below] = [slopeAt(upper, station), slopeAt(lower, station)];
  const scale = 1 / Math.sqrt(1 + (sign > 0 ? above : below) ** 2);
  const camber = (upper[station] + lower[station] - upper[0] - lower[0]) / 2;
  const fullness = (upper[station] - lower[station]) / SINE[probe];
  const coupling = 0.092 * (above * above - below * below) - 0.89 * vortex * fullness;
  side.level.push(
    scale * ((1 + source) * (1 + sign * vortex) + sign * coupling + 0.59 * flow.zeroLiftAngle ** 2),
  );
  side.tilt.push(
    scale * (sign * COTANGENT[probe] * (1 + 0.69 * source) + (1.58 * camber) / STATIONS[station]),
  );
  const before = probe > 0 ? PROBES[probe - 1] : 0;
  const run = STATIONS[station] - STATIONS[before];
  const rise = heights[station] - heights[before];
  side.arc.push(Math.sqrt(run * run + rise * rise));
}
