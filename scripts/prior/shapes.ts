import { OUTLINE_STATIONS, outlineOf } from '../../src-shared/airfoil/outline.ts';
import { type Section, STATIONS } from '../../src-shared/airfoil/section.ts';
import { gaussian, type Random, uniform } from '../../src-shared/random.ts';
import { logUniform, mostly, pick } from './draw.ts';

type Curve = (x: number) => number;

interface Shape {
  upper: Curve;
  lower: Curve;
}

/** A Bezier polynomial, by de Casteljau's steps. */
function bezier(weights: number[]): Curve {
  return (x) => {
    const values = [...weights];
    for (let last = values.length - 1; last > 0; last--)
      for (let index = 0; index < last; index++) values[index] += x * (values[index + 1] - values[index]);
    return values[0];
  };
}

function scaledTo(peak: number, curve: Curve): Curve {
  const scale = peak / Math.max(...STATIONS.map((x) => Math.abs(curve(x))));
  return (x) => scale * curve(x);
}

/** NACA Report 460. */
const fourDigitThickness: Curve = (x) =>
  0.2969 * Math.sqrt(x) - 0.126 * x - 0.3516 * x ** 2 + 0.2843 * x ** 3 - 0.1015 * x ** 4;

/** A round nose and a wedge tail, with a pressure recovery that starts anywhere, gently or sharply. */
function recoveryThickness(random: Random): Curve {
  const nose = uniform(random, -0.25, 0.35);
  const fullness = uniform(random, -0.5, 1.1);
  const start = uniform(random, 0.35, 0.85);
  const width = logUniform(random, 0.07, 0.25);
  const depth = uniform(random, 0.3, 0.92);
  return (x) => {
    const recovery = 1 - depth / (1 + Math.exp((start - x) / width));
    return Math.sqrt(x) * (1 - x) * (1 + nose * Math.exp(-8 * x)) * (1 + fullness * x) * recovery;
  };
}

/** From a Joukowski cusp to a full afterbody. */
function taperedThickness(random: Random): Curve {
  const tail = uniform(random, 0.1, 1.5);
  const middle = (1 + tail) / 2;
  const profile = bezier([1, middle + uniform(random, -0.1, 0.4), middle + uniform(random, -0.4, 0.3), tail]);
  return (x) => Math.sqrt(x) * (1 - x) * profile(x);
}

function fourDigitCamber(random: Random): Curve {
  const peak = mostly(random, [0.1, 0.7], [0.08, 0.9]);
  return (x) => 1 - ((x - peak) / (x < peak ? peak : 1 - peak)) ** 2;
}

/** Reflexed when the tail's weight is negative, aft-loaded when it is large. */
function polynomialCamber(random: Random, tail: number): Curve {
  const weights = [uniform(random, 0.7, 1.8), uniform(random, 0.4, 1.2), 1, uniform(random, 0.3, 1), tail];
  if (tail < 0) weights[3] = uniform(random, -0.5, 0.3);
  const profile = bezier(weights);
  return (x) => x * (1 - x) * profile(x);
}

/** The line of uniform load (Abbott and von Doenhoff, 1959), unloaded towards the tail. */
function laminarCamber(random: Random): Curve {
  const relief = uniform(random, 0, 0.7);
  const entropy = (x: number): number => (x > 0 ? -x * Math.log(x) : 0);
  return (x) => (entropy(x) + entropy(1 - x)) * (1 - relief * x ** 3);
}

/** A random change of one surface's CST weights (Kulfan, 2008), with neighbours moving partly together. */
function cstChange(random: Random, size: number): Curve {
  const memory = uniform(random, 0, 0.8);
  let weight = gaussian(random);
  const weights = Array.from({ length: Math.floor(uniform(random, 4, 11)) }, () => {
    weight = memory * weight + Math.sqrt(1 - memory ** 2) * gaussian(random);
    return size * weight;
  });
  const profile = bezier(weights.with(0, weights[0] / 2));
  return (x) => Math.sqrt(x) * (1 - x) * profile(x);
}

/** Thickness is added vertically, as XFOIL's own NACA command does. */
function combine(camber: Curve, halfThickness: Curve): Shape {
  return { upper: (x) => camber(x) + halfThickness(x), lower: (x) => camber(x) - halfThickness(x) };
}

function fourDigitShape(random: Random): Shape {
  return combine(
    scaledTo(mostly(random, [0, 0.07], [0, 0.1]), fourDigitCamber(random)),
    scaledTo(mostly(random, [0.06, 0.18], [0.04, 0.27]) / 2, fourDigitThickness),
  );
}

function freeShape(random: Random): Shape {
  const thickness = pick(random, [
    [35, () => uniform(random, 0.05, 0.11)],
    [40, () => uniform(random, 0.08, 0.16)],
    [20, () => uniform(random, 0.14, 0.24)],
    [5, () => uniform(random, 0.22, 0.36)],
  ]);
  const form = pick(random, [
    [45, () => recoveryThickness(random)],
    [40, () => taperedThickness(random)],
    [15, (): Curve => (x) => fourDigitThickness(x) - x * fourDigitThickness(1)],
  ]);
  const line = pick(random, [
    [40, () => polynomialCamber(random, uniform(random, 0, 1.3))],
    [20, () => polynomialCamber(random, uniform(random, 1.2, 3.5))],
    [15, () => polynomialCamber(random, uniform(random, -0.9, 0))],
    [15, () => laminarCamber(random)],
    [10, () => fourDigitCamber(random)],
  ]);
  const gap = random() < 0.55 ? 0 : thickness * logUniform(random, 0.004, 0.08);
  const closed = scaledTo(thickness / 2, form);
  return combine(
    scaledTo(mostly(random, [0.005, 0.045], [0, 0.095]), line),
    (x) => closed(x) + (gap * x) / 2,
  );
}

/** A smooth random neighbour. Its size follows the thickness, and its surfaces never cross. */
function perturbed(random: Random, shape: Shape): Shape {
  const depth = (of: Shape, x: number): number => of.upper(x) - of.lower(x);
  for (let size = depth(shape, 0.3) * uniform(random, 0.03, 0.4); ; size *= 0.85) {
    const [above, below] = [cstChange(random, size), cstChange(random, size)];
    const changed: Shape = {
      upper: (x) => shape.upper(x) + above(x),
      lower: (x) => shape.lower(x) + below(x),
    };
    if (STATIONS.slice(1, -1).every((x) => depth(changed, x) > 0.35 * depth(shape, x))) return changed;
  }
}

function symmetric({ upper, lower }: Shape): Shape {
  return combine(
    () => 0,
    (x) => (upper(x) - lower(x)) / 2,
  );
}

/** Sections drawn by hand or for a pressure curve have noses and tails that no low-order form gives. */
function withOwnEnds(random: Random, { upper, lower }: Shape): Shape {
  const thickness = upper(0.3) - lower(0.3);
  const fading = (size: number, shortest: number, longest: number): Curve => {
    const [height, reach] = [size * gaussian(random), logUniform(random, shortest, longest)];
    return (distance) => height * Math.exp(-distance / reach);
  };
  const [droop, bluntness] = [fading(0.08 + 0.4 * thickness, 0.03, 0.2), fading(0.17, 0.02, 0.2)];
  const [tab, wedge] = [fading(0.04, 0.04, 0.2), fading(0.25, 0.05, 0.25)];
  const lean = uniform(random, 0, 0.5) * (upper(0.02) + lower(0.02)) * 25;
  return combine(
    (x) => (upper(x) + lower(x)) / 2 + x * (1 - x) * (droop(x) + tab(1 - x) + lean * Math.exp(-20 * x)),
    (x) => ((upper(x) - lower(x)) / 2) * Math.exp(bluntness(x) + wedge(1 - x)),
  );
}

function drawShape(random: Random): Shape {
  return pick(random, [
    [4, () => symmetric(perturbed(random, freeShape(random)))],
    [14, () => fourDigitShape(random)],
    [8, () => perturbed(random, fourDigitShape(random))],
    [24, () => freeShape(random)],
    [50, () => perturbed(random, freeShape(random))],
  ]);
}

function sectionOf({ upper, lower }: Shape): Section {
  return outlineOf(() => ({ upper: OUTLINE_STATIONS.map(upper), lower: OUTLINE_STATIONS.map(lower) }));
}

export function drawSection(random: Random): Section {
  return sectionOf(drawShape(random));
}

export function drawVariedSection(random: Random): Section {
  return sectionOf(withOwnEnds(random, drawShape(random)));
}

/** A start for a search. Fins and tails keep their symmetry. */
export function drawStart(random: Random): Section {
  return pick(random, [
    [10, () => sectionOf(symmetric(withOwnEnds(random, freeShape(random))))],
    [50, () => drawVariedSection(random)],
    [40, () => drawSection(random)],
  ]);
}
