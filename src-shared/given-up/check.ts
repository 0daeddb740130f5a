import { isEqual } from 'es-toolkit';
import { z } from 'zod';
import { conditionSchema } from '../flow.ts';

/** In degrees. How abrupt a stall is, is the lift that is lost this far past it. */
export const PAST_STALL = 2;

/** What one panelling gave: CL and CD at a point, or the rest for a stall. Where XFOIL gave out before one, `clMax` is that at `lastAlpha`. */
const readingSchema = z.partialRecord(
  z.enum(['cl', 'cd', 'clMax', 'stallAlpha', 'stallDrop', 'lastAlpha']),
  z.number(),
);
export type Reading = z.infer<typeof readingSchema>;

/** One thing to solve away from the brief: a point, or the stall in its flow. */
const trialSchema = z.object({ condition: conditionSchema, toStall: z.boolean() });
export type Trial = z.infer<typeof trialSchema>;

/** It has no readings where XFOIL did not converge. */
const findingSchema = trialSchema.extend({ readings: z.array(readingSchema) });
export type Finding = z.infer<typeof findingSchema>;

/** What XFOIL found of the baseline and of the design `index`. Losses are derived from it, and never stored. */
export const checkSchema = z.object({
  index: z.int().nonnegative(),
  baseline: z.array(findingSchema),
  best: z.array(findingSchema),
});
export type Check = z.infer<typeof checkSchema>;

export const COMPARED = ['baseline', 'best'] as const;
export type Pair<Value> = Record<(typeof COMPARED)[number], Value>;

export function findingFor(findings: Finding[], { condition, toStall }: Trial): Finding | undefined {
  return findings.find((each) => each.toStall === toStall && isEqual(each.condition, condition));
}
