import { isEqual } from 'es-toolkit';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { isSolved } from '../../src-shared/flow.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { near } from './descriptions.ts';

/** As the descriptions, these and their answers were written down before any model saw them. */
export interface Wish {
  name: string;
  /** The bundled example whose campaign it is said in. */
  example: string;
  text: string;
  /** The fields that may differ afterwards, such as `points.0.cm`. Any other that does makes it wrong. */
  mayChange: RegExp;
  checks(after: Problem, before: CampaignState): Record<string, boolean>;
}

const EXACT = 0.002;

function hasDepth({ constraints }: Problem, station: number, depth: number): boolean {
  return Boolean(
    constraints.thicknessAt?.some(({ x, min }) => near(x, station, EXACT) && near(min, depth, EXACT)),
  );
}

function least(limit: unknown): unknown {
  return (limit as { min?: unknown } | undefined)?.min;
}

export const WISHES: Wish[] = [
  {
    name: 'a spar and a gentle stall',
    example: 'hydrofoil',
    text: 'The spar needs 9 mm at 30 % of a 180 mm chord, and the stall must stay gentle',
    mayChange: /^constraints\.(thicknessAt|noseRadius)|^points\.\d\.(stallAlpha|stallMargin|clMax)/,
    checks: (after, { problem }) => ({
      spar: hasDepth(after, 0.3, 0.05),
      stall: !isEqual(after.points, problem.points) || after.constraints.noseRadius !== undefined,
    }),
  },
  {
    name: 'a servo, in fractions of an inch',
    example: 'glider',
    text: 'Forgot the aileron servo!! It\'s 7/16" thick plus 1/32" of skin top and bottom, and sits 4.5" behind the LE where the wing is 7.5" wide.',
    mayChange: /^constraints\.thicknessAt\.1/,
    checks: (after) => ({ servo: hasDepth(after, 0.6, 0.06667) }),
  },
  {
    name: 'a limit at one point, and none at the other',
    example: 'propeller',
    text: "The blade twists off under full power, so no more than 0.09 of nose-down moment when climbing. In cruise I don't care about moment any more.",
    mayChange: /^points\.\d\.cm/,
    checks: ({ points: [cruise, climb] }) => ({
      climb: isEqual(climb.cm, { min: -0.09 }),
      cruise: cruise.cm === undefined,
    }),
  },
  {
    name: 'a thought that asks for no limit',
    example: 'glider',
    text: 'My clubmate swears by 7 % sections and I do like the look of a thin wing. Is thickness really what is holding these back, or is it the bubble?',
    mayChange: /^$/,
    checks: (after, { problem }) => ({ unchanged: isEqual(after, problem) }),
  },
  {
    name: "weights, and a share of the baseline's lift",
    example: 'glider',
    text: 'I spend three times as long circling as I do running between thermals. And I could live with 5% less max lift than the original section has.',
    mayChange: /^points\.\d\.weight|^points\.1\.clMax/,
    checks: ({ points: [run, thermal] }, { baseline }) => {
      const result = baseline?.points[1];
      const greatest = result && isSolved(result) ? Number(result.clMax) : Number.NaN;
      return {
        weights: near(thermal.weight / run.weight, 3, EXACT),
        lift: near(least(thermal.clMax), 0.95 * greatest, EXACT),
      };
    },
  },
  {
    name: 'a new point in warm sea water',
    example: 'hydrofoil',
    text: "Add a sprint: 32 knots at CL 0.1, same 110 mm chord, half a metre down in the Red Sea at 25 degrees. It only has to not cavitate there, drag doesn't matter.",
    mayChange: /^points\.2/,
    checks: ({ points: [, , sprint] }) => ({
      flow: sprint?.cl === 0.1 && near(sprint.re, 1_930_000),
      cavitation: near(least(sprint?.cpMin), -0.744),
      weight: sprint?.weight === 0,
    }),
  },
  {
    name: 'flaps',
    example: 'glider',
    text: 'Let us have camber-changing flaps, 22% of the chord. Five down in thermals; for the run let the optimiser choose anything from neutral to 3 of reflex.',
    mayChange: /^shape\.flap|^points\.\d\.flap/,
    checks: ({ shape, points: [run, thermal] }) => ({
      hinge: shape.flap?.hinge === 0.78,
      thermal: thermal.flap === 5,
      run: isEqual(run.flap, { min: -3, max: 0 }),
    }),
  },
  {
    name: 'three things from the structures group',
    example: 'turbine',
    text: 'Structures came back. t/c need not be exact now, anywhere in 17-21 is OK, but the rear web wants a quarter more depth than we asked for, and the erosion shield will not go round less than a 3 cm radius (chord 1.5 m).',
    mayChange: /^constraints\.(thickness|thicknessAt\.0|noseRadius)(\.|$)/,
    checks: (after) => ({
      thickness: isEqual(after.constraints.thickness, { min: 0.17, max: 0.21 }),
      web: hasDepth(after, 0.7, 0.1),
      nose: isEqual(after.constraints.noseRadius, { min: 0.02 }),
    }),
  },
];
