import { z } from 'zod';
import { namesOf } from '../measures/measure.ts';
import { POINT_MEASURES } from '../measures/point.ts';

export const MOST_EFFECTS = 3;
const MAX_REASON_LENGTH = 1000;
const indexSchema = z.int().nonnegative();

/** Which way one measure should move. */
export const effectSchema = z.strictObject({
  measure: z.enum(['objective', ...namesOf(POINT_MEASURES)]),
  /** The operating point's index. The objective has none. */
  point: indexSchema.optional(),
  /** Where along that point's band, as a CL or an angle. Without it, the mean over the band is meant. */
  at: z.number().optional(),
  way: z.enum(['up', 'down']),
  /** The change that its author expects, as the measure is written in a result. Only `way` is tested. */
  predicted: z.number().optional(),
});
export type Effect = z.infer<typeof effectSchema>;

/** A claim as its author states it. It holds if every effect does. */
export const statementSchema = z.strictObject({
  /** One of `LEVERS`, or a free flap angle, angle of attack or lift. */
  lever: z.string().max(100),
  /** In the lever's unit. */
  amount: z.number(),
  effects: z.array(effectSchema).min(1).max(MOST_EFFECTS),
  /** Why it matters, or why it should hold. */
  reason: z.string().max(MAX_REASON_LENGTH).optional(),
  /** The index of the design that is changed: the best, unless given. */
  from: indexSchema.optional(),
});
export type Statement = z.infer<typeof statementSchema>;

export const claimSchema = statementSchema.extend({
  from: indexSchema,
  by: z.enum(['builtin', 'claude', 'expert']),
  /** Written from the fields above, so that it says what is tested. */
  text: z.string(),
});
export type Claim = z.infer<typeof claimSchema>;

/** `unclear` is a difference too small to tell from the solver's noise, and `failed` a missing result. */
const verdictSchema = z.enum(['supported', 'refuted', 'unclear', 'failed']);
export type Verdict = z.infer<typeof verdictSchema>;

export const rulingSchema = z.object({
  verdict: verdictSchema,
  /** For each effect, its measure without the change and with it. Null where a design gave none. */
  effects: z.array(
    z.object({ before: z.number().nullable(), after: z.number().nullable(), verdict: verdictSchema }),
  ),
  /** Why a value is missing. */
  cause: z.string().optional(),
});
export type Ruling = z.infer<typeof rulingSchema>;
