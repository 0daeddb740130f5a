import { clamp } from 'es-toolkit';
import { PROBE_COUNT, PROBE_X } from './outer-flow.ts';

/** A rough boundary layer on one surface. It tells the network where to look, and is no result. */
export interface Layer {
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

const SEPARATION_GRADIENT = 0.09;
const SLOWEST = 0.05;
const TABLE = { from: -0.25, to: 0.1, steps: 140 };

/** The shape factor at Thwaites's pressure gradient (Cebeci and Bradshaw, 1977), carried past separation. */
function shapeFactor(gradient: number): number {
  if (gradient >= 0) return 2.61 - 3.75 * gradient + 5.24 * gradient ** 2;
  if (gradient >= -SEPARATION_GRADIENT) return 2.088 + 0.0731 / (gradient + 0.14);
  return 3.55 + 1.8 * Math.tanh(-12 * (gradient + SEPARATION_GRADIENT));
}

function tabulate(ofShapeFactor: (h: number) => number): Float64Array {
  return Float64Array.from({ length: TABLE.steps + 2 }, (_, step) =>
    ofShapeFactor(shapeFactor(TABLE.from + ((TABLE.to - TABLE.from) * step) / TABLE.steps)),
  );
}

// The envelope method of Drela and Giles (1987): growth per momentum thickness, and where it starts.
const GROWTH = tabulate((h) => {
  const perReynolds = 0.01 * Math.hypot(2.4 * h - 3.7 + 2.5 * Math.tanh(1.5 * h - 4.65), 0.5);
  return (perReynolds * ((0.058 * (h - 4) ** 2) / (h - 1) - 0.068 + (6.54 * h - 14.07) / h ** 2)) / 2;
});
const INVERSE_ONSET = tabulate((h) => {
  const inverse = 1 / (h - 1);
  return 10 ** -((1.415 * inverse - 0.489) * Math.tanh(20 * inverse - 12.9) + 3.295 * inverse + 0.44);
});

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
): Layer {
  const rootRe = Math.sqrt(re);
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
    const gradient = clamp((thicknessSquared * (after - before)) / length, TABLE.from, TABLE.to);

    const place = (gradient - TABLE.from) * (TABLE.steps / (TABLE.to - TABLE.from));
    const row = place | 0;
    const growth = GROWTH[row] + (place - row) * (GROWTH[row + 1] - GROWTH[row]);
    const inverseOnset = INVERSE_ONSET[row] + (place - row) * (INVERSE_ONSET[row + 1] - INVERSE_ONSET[row]);
    const unstable = clamp((speed * thickness * rootRe * inverseOnset - 0.7) / 0.6, 0, 1);
    const amplified = amplification + 1e-6 + (unstable * growth * length * rootRe) / thickness;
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
