import { clamp } from 'es-toolkit';
import { type Closure, SEPARATION_GRADIENT, TABLE } from './closure.ts';
import { PROBE_COUNT, PROBE_X } from './outer-flow.ts';

/** A rough boundary layer on one surface. It tells the network where to look, and is no result. */
export interface BoundaryLayer {
  /** Chord stations where waves have grown to half of Ncrit, to Ncrit and well past it. */
  earlyTransition: number;
  transition: number;
  lateTransition: number;
  laminarSeparation: number;
  /** The speed lost between laminar separation and transition. */
  bubble: number;
  transitionSpeed: number;
  peakSpeed: number;
  drag: number;
}

const SLOWEST = 0.05;

function lookUp(table: Float64Array, place: number): number {
  const row = place | 0;
  return table[row] + (place - row) * (table[row + 1] - table[row]);
}

/** `min(value, limit)` with its corner rounded, so that a station that crosses a limit moves smoothly. */
function softMin(value: number, limit: number): number {
  const past = value - 0.75 * limit;
  if (past <= 0) return value;
  return past >= 0.5 * limit ? limit : value - (past * past) / limit;
}

/** The share of a stretch over which a quantity that rises `from` .. `to` is under its limit. */
function shareBelow(from: number, to: number, limit: number): number {
  return (softMin(to, limit) - softMin(from, limit)) / (to - from);
}

/** Thwaites's laminar layer, then Truckenbrodt's turbulent quadrature and the Squire-Young drag. */
export function marchLayer(
  speeds: Float64Array,
  arc: number[],
  re: number,
  ncrit: number,
  trip: number,
  { growthRates, inverseOnsets, lag, boost }: Closure,
): BoundaryLayer {
  const rootRe = Math.sqrt(re);
  const [logLag, delay] = lag;
  const [alongChord, whenThin, whenGrown] = boost;
  const lagLength = 0.2 * Math.exp(logLag);
  let earlyTransition = 0;
  let transition = 0;
  let lateTransition = 0;
  let laminarSeparation = 0;
  let bubble = 0;
  let transitionSpeed = 0;
  let peakSpeed = 0;
  let momentum = 0;
  let laminarMomentum = 1e-9;
  let turbulentMomentum = 0;
  let amplification = 0;
  let adversity = 0;
  let profile = 0;
  let before = SLOWEST;
  let x = 0;
  for (let probe = 0; probe < PROBE_COUNT; probe++) {
    const after = Math.max(speeds[probe], SLOWEST);
    const speed = (before + after) / 2;
    const cubed = speed * speed * speed;
    const length = arc[probe];
    const width = PROBE_X[probe] - x;
    const gained = 0.45 * cubed * speed * speed * length;
    const thicknessSquared = (momentum + gained / 2) / (cubed * cubed);
    const thickness = Math.sqrt(thicknessSquared);
    const imposed = clamp((thicknessSquared * (after - before)) / length, 2 * TABLE.from, TABLE.to);
    const adjustment = ((imposed - profile) * length) / (length + lagLength * thicknessSquared * speed);
    const gradient = clamp(profile + (0.8 - delay) * adjustment, TABLE.from, TABLE.to);

    const place = (gradient - TABLE.from) * (TABLE.steps / (TABLE.to - TABLE.from));
    const reynolds = speed * thickness * rootRe;
    const unstable = clamp((reynolds * lookUp(inverseOnsets, place) - 0.7) / 0.6, 0, 1);
    const boosted =
      1 + alongChord * x + (whenThin * 300) / (100 + reynolds) + whenGrown * Math.min(0.1 * amplification, 2);
    const growth = unstable * lookUp(growthRates, place) * Math.max(boosted, 0);
    const amplified = amplification + 1e-6 + (growth * length * rootRe) / thickness;
    const moreAdverse = 1e-6 + Math.max(-gradient, adversity);

    const untripped = clamp((trip - x) / width, 0, 1);
    const laminar = untripped * shareBelow(amplification, amplified, ncrit);
    const attached = shareBelow(adversity, moreAdverse, SEPARATION_GRADIENT);
    earlyTransition += width * untripped * shareBelow(amplification, amplified, 0.5 * ncrit);
    transition += width * laminar;
    lateTransition += width * untripped * shareBelow(amplification, amplified, 1.7 * ncrit);
    laminarSeparation += width * attached;
    if (after < before) bubble += laminar * (1 - attached) * (before - after);
    transitionSpeed += laminar * (after - before);
    laminarMomentum += laminar * gained;
    turbulentMomentum += (1 - laminar) * cubed * Math.sqrt(speed) * length;

    if (after > peakSpeed) peakSpeed = after;
    momentum += gained;
    profile += adjustment;
    amplification = amplified;
    adversity = moreAdverse;
    before = after;
    x += width;
  }
  const turbulent = 0.0076 * turbulentMomentum;
  const deficit = Math.exp((7 / 12) * Math.log(laminarMomentum / re)) + turbulent / Math.cbrt(rootRe);
  const drag = 2 * Math.exp((6 / 7) * Math.log(deficit));
  return {
    earlyTransition,
    transition,
    lateTransition,
    laminarSeparation,
    bubble,
    transitionSpeed,
    peakSpeed,
    drag,
  };
}
