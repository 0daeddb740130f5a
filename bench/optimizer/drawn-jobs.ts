import { round } from 'es-toolkit';
import { type Problem, type ProblemInput, problemSchema } from '../../src-shared/problem/schema.ts';
import { type Random, randomStream, uniform } from '../../src-shared/random.ts';

interface Draw {
  between(min: number, max: number, decimals?: number): number;
  reynolds(min: number, max: number): number;
  oneOf<Item>(...items: Item[]): Item;
}
type Job = Omit<ProblemInput, 'shape'> & {
  shape: { baseline: string; symmetric?: true; trailingEdgeGap?: number };
};

/** Each kind's limits are drawn from ranges in which they bind, and can be met. */
const KINDS: Record<string, (draw: Draw) => Job> = {
  glider: ({ between, reynolds, oneOf }) => ({
    shape: { baseline: oneOf('naca2409', 'naca3410', 'naca2412') },
    points: [
      {
        cl: { from: between(0.1, 0.4), to: between(0.8, 1.05) },
        re: reynolds(1.5e5, 9e5),
        cm: { min: between(-0.1, -0.05) },
        clMax: { min: between(1.15, 1.35) },
      },
    ],
    objective: 'min-drag',
    constraints: { thickness: { min: between(0.075, 0.11, 3) }, reversals: { upper: oneOf(0, 1), lower: 1 } },
  }),
  tailless: ({ between, reynolds, oneOf }) => {
    const [re, middle] = [reynolds(2.5e5, 9e5), between(0.4, 0.6)];
    return {
      shape: { baseline: oneOf('naca2412', 'naca1410', 'naca3411') },
      points: [
        { cl: { from: between(0.1, 0.25), to: middle }, re, cm: { min: between(-0.01, 0.02) } },
        { cl: { from: middle, to: between(0.75, 0.95) }, re: 0.6 * re, clMax: { min: between(1.05, 1.2) } },
      ],
      objective: 'min-drag',
      constraints: { thickness: { min: between(0.085, 0.12, 3) }, reversals: { upper: 1, lower: 1 } },
    };
  },
  rudder: ({ between, reynolds, oneOf }) => ({
    shape: { baseline: oneOf('naca0008', 'naca0010', 'naca0012'), symmetric: true },
    points: [
      {
        cl: { from: 0, to: between(0.3, 0.6) },
        re: reynolds(2.5e5, 1.5e6),
        clMax: { min: between(0.85, 1) },
      },
    ],
    objective: 'min-drag',
    constraints: { thickness: { min: between(0.09, 0.12, 3) }, reversals: { upper: 0, lower: 0 } },
  }),
  submerged: ({ between, reynolds, oneOf }) => {
    const [from, thickness] = [between(0.15, 0.35), between(0.085, 0.12, 3)];
    const to = from + between(0.2, 0.3);
    const cpMin = -round(0.8 * to + 3 * thickness + between(0, 0.1), 2);
    return {
      shape: { baseline: oneOf('naca0012', 'naca2412', 'naca3410') },
      points: [
        {
          cl: { from, to },
          re: reynolds(1e6, 4e6),
          ncrit: between(2, 5, 0),
          cpMin: { min: cpMin },
          cm: { min: between(-0.13, -0.09) },
        },
      ],
      objective: 'min-drag',
      constraints: { thickness: { min: thickness }, reversals: { upper: oneOf(0, 1), lower: 1 } },
    };
  },
  rotor: ({ between, reynolds, oneOf }) => ({
    shape: { baseline: oneOf('naca4409', 'naca5408', 'naca4410') },
    points: [{ cl: { from: between(0.45, 0.7), to: between(0.85, 1.05) }, re: reynolds(5e4, 1.3e5) }],
    objective: 'min-drag',
    constraints: {
      thickness: { min: between(0.06, 0.09, 3) },
      thicknessAt: [{ x: between(0.7, 0.85), min: between(0.015, 0.025, 3) }],
      reversals: { upper: 0, lower: 1 },
    },
  }),
  soaring: ({ between, reynolds, oneOf }) => {
    const [re, cm, top] = [reynolds(3.5e5, 1e6), { min: between(-0.17, -0.11) }, between(1.3, 1.55)];
    return {
      shape: { baseline: oneOf('naca0012', 'naca4412') },
      points: [0.6, 0.4, 0.2, 0].map((less, place) => ({
        cl: top - less,
        re,
        reScaling: 'sqrt-cl',
        weight: 2 + place,
        cm,
      })),
      objective: 'min-absolute-drag',
      constraints: {
        thicknessAt: [{ x: 0.3, min: between(0.11, 0.14, 3) }],
        trailingEdgeAngle: { min: between(5, 8, 1) },
        reversals: { upper: 1, lower: 1 },
      },
    };
  },
  blade: ({ between, reynolds, oneOf }) => {
    const [re, percent, margin] = [reynolds(4e6, 1.5e7), oneOf(18, 21, 24), { min: between(3, 5, 0) }];
    const rough = {
      re,
      ncrit: 3,
      tripTop: 0.05,
      tripBottom: oneOf(0.05, 0.1),
      weight: 0,
      stallMargin: margin,
    };
    const glide = round(between(98, 106, 0) * (re / 6e6) ** 0.17 * (21 / percent) ** 0.6, 0);
    return {
      shape: { baseline: `naca44${percent}`, trailingEdgeGap: between(0.002, 0.005, 3) },
      points: [
        { name: 'Clean', cl: between(1.2, 1.45), re, stallMargin: margin },
        { alphaOf: 'Clean', ...rough, liftToDrag: { min: glide } },
      ],
      objective: 'max-lift-to-drag',
      constraints: {
        thickness: { min: percent / 100, max: percent / 100 + 0.004 },
        area: { min: round((between(0.53, 0.58) * percent) / 100, 4) },
        reversals: { upper: 2, lower: 2 },
      },
    };
  },
};

function drawing(random: Random): Draw {
  return {
    between: (min, max, decimals = 2) => round(uniform(random, min, max), decimals),
    reynolds: (min, max) => Number((min * (max / min) ** random()).toPrecision(2)),
    oneOf: (...items) => items[Math.floor(random() * items.length)],
  };
}

/** A design job made up from its number. The free-form search is tuned on these, and on no job that is reported. */
export function drawnJob(number: number): Problem {
  const kinds = Object.keys(KINDS);
  const kind = kinds[number % kinds.length];
  const job = KINDS[kind](drawing(randomStream('job', number)));
  return problemSchema.parse({ ...job, name: `${kind} ${number}`, shape: { family: 'cst', ...job.shape } });
}
