import { z } from 'zod';
import type { Section } from './airfoil/section.ts';
import { fieldsFor } from './measures/measure.ts';
import { OPTIONAL_OUTPUTS, type Output } from './measures/point.ts';

/** The air that a section meets, at whatever angle. */
const freestreamSchema = z.object({
  /** The Reynolds number, or Re sqrt(CL) when `reScaling` is `sqrt-cl`. */
  re: z.number(),
  reScaling: z.enum(['fixed', 'sqrt-cl']),
  /** Never scaled with the lift. */
  mach: z.number(),
  ncrit: z.number(),
  /** Chord stations of forced transition; 1 leaves it free. */
  tripTop: z.number(),
  tripBottom: z.number(),
});

const ownConditionSchema = freestreamSchema.extend({
  /** What the solver holds fixed: the angle of attack in degrees, or the lift coefficient. */
  given: z.enum(['alpha', 'cl']),
  value: z.number(),
  /** A plain flap. The angle is in degrees, trailing edge down. */
  flap: z.object({ hinge: z.number(), angle: z.number() }).nullable(),
  /** It spans this range of what is given, and `value` is its middle. */
  band: z.object({ from: z.number(), to: z.number() }).optional(),
});

/** One operating point with every free variable settled. */
export const conditionSchema = ownConditionSchema.extend({
  /** Its angle is whichever this other condition takes at its lift, so `value` means nothing. */
  alphaOf: ownConditionSchema.optional(),
});
export type Condition = z.infer<typeof conditionSchema>;
export type Flap = NonNullable<Condition['flap']>;
/** What one solve is told. */
export type Flow = Omit<Condition, 'flap' | 'band' | 'alphaOf'>;

export const NO_LIFT = 'Re sqrt(CL) needs a CL above 0';

/** The Reynolds number that a flow has at a lift. Null where Re sqrt(CL) is held and there is no lift. */
export function reynoldsAt({ re, reScaling }: Pick<Flow, 're' | 'reScaling'>, cl: number): number | null {
  if (reScaling === 'fixed') return re;
  return cl > 0 ? re / Math.sqrt(cl) : null;
}

/** What a solver is asked: the section has its flap already deflected. */
export interface FlowCase {
  section: Section;
  flow: Flow & Partial<Condition>;
  /** The outputs that the problem reads here. Those that cost more, as the stall does, are solved only then. */
  wanted?: Output[];
}

/** What a solver, a tunnel or the prior says of one flow. */
export const coefficientsSchema = z.object({
  alpha: z.number(),
  cl: z.number(),
  cd: z.number().positive(),
  cm: z.number(),
  ...fieldsFor(OPTIONAL_OUTPUTS, () => z.number().optional()),
});
export type Coefficients = z.infer<typeof coefficientsSchema>;

/** At an operating point. Over a band, the coefficients are the means of `samples`. */
export const performanceSchema = coefficientsSchema.extend({
  samples: z.array(coefficientsSchema).min(2).optional(),
});
export type Performance = z.infer<typeof performanceSchema>;

/**
 * `converged`: solved once. `confirmed`: a second panelling agreed, or the value was measured.
 * `unconfirmed`: other solves did not bear it out, so the numbers may be false and never count.
 */
const solvedPointSchema = performanceSchema.extend({
  status: z.enum(['converged', 'confirmed', 'unconfirmed']),
  /** The pressure drag: CD less the skin friction. */
  cdp: z.number().optional(),
  /** The solves that confirmed it, its own among them. */
  panellings: z.array(performanceSchema.extend({ panels: z.int() })).optional(),
  /** Why it is unconfirmed. */
  doubt: z.string().optional(),
});
export type SolvedPoint = z.infer<typeof solvedPointSchema>;

export const pointResultSchema = z.discriminatedUnion('status', [
  solvedPointSchema,
  z.object({ status: z.enum(['failed', 'timeout', 'unsolved']), cause: z.string() }),
]);
export type PointResult = z.infer<typeof pointResultSchema>;

export function isSolved(point: PointResult): point is SolvedPoint {
  return 'cd' in point;
}

/** Whether its numbers may be shown as a result: it is solved, and no other solve contradicts it. */
export function isTrusted(point: PointResult): point is SolvedPoint {
  return isSolved(point) && point.status !== 'unconfirmed';
}

/** The pressure coefficient around the outline, in Selig order. */
export const pressureSchema = z.object({ x: z.array(z.number()), cp: z.array(z.number()) });
export type Pressure = z.infer<typeof pressureSchema>;

/** A sweep in angle of attack at one operating point's flow. Angles that failed are left out. */
export const polarSchema = z.object({
  flow: freestreamSchema,
  points: z.array(solvedPointSchema),
});
export type Polar = z.infer<typeof polarSchema>;
