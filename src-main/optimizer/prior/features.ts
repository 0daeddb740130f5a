import type { Condition } from '../../../src-shared/flow.ts';
import { type BoundaryLayer, marchLayer } from './boundary-layer.ts';
import type { Closure } from './closure.ts';
import { type OuterFlow, PROBE_COUNT, PROBE_X, RADIANS_PER_DEGREE, type Side } from './outer-flow.ts';

export const FEATURE_COUNT: number = PROBE_COUNT + 20;

/** A shape at one angle, in degrees, and one actual Reynolds number. */
export interface Case {
  flow: OuterFlow;
  condition: Condition;
  alpha: number;
  re: number;
}

/** What simple theory gives. The network learns the rest. */
export interface Theory {
  cl: number;
  logCd: number;
  cm: number;
}

/**
 * Rows of numbers in two parts: `even` stays the same when the flow is turned upside down, and
 * `odd` changes sign.
 */
export interface Mirrored {
  even: Float64Array;
  odd: Float64Array;
}

export function mirrored(size: number): Mirrored {
  return { even: new Float64Array(size), odd: new Float64Array(size) };
}

/** Prandtl and Glauert's factor, held finite towards the speed of sound. */
export function compressibility(mach: number): number {
  return 1 / Math.sqrt(Math.max(0.2, 1 - mach * mach));
}

const speeds = [new Float64Array(PROBE_COUNT), new Float64Array(PROBE_COUNT)];
const above = new Float64Array(FEATURE_COUNT);
const below = new Float64Array(FEATURE_COUNT);
const NEAR_TAIL = PROBE_X.map((x) => x ** 4);

/** The upper and the lower layer. Their speeds stay in `speeds` until the next call. */
export function layersOf({ flow, condition, alpha, re }: Case, closure: Closure): BoundaryLayer[] {
  const [ofAngle, ofViscosity, ofThickness, ofCompression, ofMoment, ofThickMoment, ofCamber] =
    closure.incidence;
  const [compressionGain, wakeGain] = closure.speed;
  const viscosity = Math.cbrt(1e6 / Math.max(re, 1e4));
  const compression = compressibility(condition.mach) - 1;
  const kept =
    1 + ofAngle + ofViscosity * viscosity + ofThickness * flow.thickness + ofCompression * compression;
  const angle =
    kept * alpha * RADIANS_PER_DEGREE +
    (ofMoment + ofThickMoment * flow.thickness) * flow.moment +
    ofCamber * flow.zeroLiftAngle;
  const cosine = Math.cos(angle);
  const sine = Math.sin(angle);
  const march = ({ level, tilt, arc }: Side, trip: number, out: Float64Array): BoundaryLayer => {
    for (let probe = 0; probe < PROBE_COUNT; probe++) {
      const excess = level[probe] * cosine + tilt[probe] * sine - 1;
      out[probe] = 1 + excess * (1 + compressionGain * compression + wakeGain * NEAR_TAIL[probe]);
    }
    return marchLayer(out, arc, re, condition.ncrit, trip, closure);
  };
  return [
    march(flow.upper, condition.tripTop, speeds[0]),
    march(flow.lower, condition.tripBottom, speeds[1]),
  ];
}

/** Writes the features that each surface has of its own, each squashed so that extremes do not dominate. */
function describeSide(
  along: Float64Array,
  layer: BoundaryLayer,
  trip: number,
  mach: number,
  out: Float64Array,
): void {
  let next = 0;
  for (; next < PROBE_COUNT; next++) out[next] = along[next] / (1 + 0.3 * Math.abs(along[next]));
  out[next++] = layer.earlyTransition;
  out[next++] = layer.transition;
  out[next++] = layer.lateTransition;
  out[next++] = layer.laminarSeparation;
  out[next++] = Math.sqrt(layer.bubble + 0.01);
  out[next++] = layer.transitionSpeed;
  out[next++] = 1 / layer.peakSpeed;
  out[next++] = Math.log(layer.drag + 2e-4);
  out[next++] = trip;
  out[next++] = 1 / (1 + 15 * layer.transition);
  out[next++] = Math.min(1.5, mach * layer.peakSpeed) ** 2;
}

const SIDE_FEATURES = PROBE_COUNT + 11;

/** Writes one row of the network's inputs. */
export function describeCase(point: Case, closure: Closure, { even, odd }: Mirrored, row: number): Theory {
  const { flow, condition } = point;
  const [top, bottom] = layersOf(point, closure);
  describeSide(speeds[0], top, condition.tripTop, condition.mach, above);
  describeSide(speeds[1], bottom, condition.tripBottom, condition.mach, below);
  const factor = compressibility(condition.mach);
  const theory: Theory = {
    cl: factor * flow.liftSlope * Math.sin(point.alpha * RADIANS_PER_DEGREE - flow.zeroLiftAngle),
    logCd: Math.log(top.drag + bottom.drag),
    cm: factor * flow.moment,
  };
  const start = row * FEATURE_COUNT;
  for (let feature = 0; feature < SIDE_FEATURES; feature++) {
    even[start + feature] = above[feature] + below[feature];
    odd[start + feature] = above[feature] - below[feature];
  }
  const shared = start + SIDE_FEATURES;
  even[shared] = Math.log(point.re);
  even[shared + 1] = flow.waviness;
  even[shared + 2] = Math.sqrt(condition.ncrit);
  even[shared + 3] = factor;
  even[shared + 4] = flow.thickness;
  even[shared + 5] = flow.noseThickness;
  even[shared + 6] = flow.tailThickness;
  even[shared + 7] = flow.gap / (0.01 + Math.abs(flow.gap));
  even[shared + 8] = theory.logCd;
  odd.fill(0, shared, start + FEATURE_COUNT);
  odd[shared] = theory.cl;
  odd[shared + 1] = theory.cm;
  odd[shared + 2] = point.alpha;
  odd[shared + 3] = condition.flap?.angle ?? 0;
  return theory;
}
