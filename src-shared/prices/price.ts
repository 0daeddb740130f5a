import { isEqual } from 'es-toolkit';
import { z } from 'zod';
import { resultCount } from '../campaign/observation.ts';
import type { CampaignState } from '../campaign/state.ts';
import { limitPlaceSchema } from '../problem/limit-place.ts';

/** What one limit costs, as the surrogate predicts it. Its `measure` may also be a count, `buildable` or a locked variable. */
export const priceSchema = limitPlaceSchema.extend({
  /** Such as "CM at Cruise". */
  label: z.string(),
  /** It is the lock's, and tighter than any that the brief states. */
  locked: z.boolean(),
  /** The bound before and after, as a problem file writes it. Null for the buildability defaults. */
  from: z.number().nullable(),
  to: z.number().nullable(),
  /** That step in words, such as "0.5 % c thinner". */
  step: z.string(),
  /** The share of the objective that the step gains: 0 where the limit does not bind, and null where that is unsure. */
  gain: z.number().nullable(),
});
export type Price = z.infer<typeof priceSchema>;

/** What a price rests on. Once any of it changes, the price is out of date. */
export function basisOf({
  briefs,
  lock,
  observations,
  baseline,
  corrections,
  best,
}: CampaignState): unknown[] {
  return [briefs.length, lock, resultCount(observations), baseline !== null, corrections.length, best];
}

/** Null until the limits are priced for the campaign as it stands. */
export function pricesIn(state: CampaignState): Price[] | null {
  const { pricing } = state;
  return pricing && isEqual(pricing.basis, basisOf(state)) ? pricing.prices : null;
}
