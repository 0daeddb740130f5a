import { attempt } from 'es-toolkit';
import { z } from 'zod';
import { editSchema } from '../../src-shared/campaign/events.ts';
import { designSchema } from '../../src-shared/problem/design.ts';

const draftSchema = z.object({
  /** The review that it answers. */
  review: z.int(),
  edit: editSchema,
  /** A bound's text that is no number. It holds the review until the next change. */
  unread: z.object({ axis: z.string(), side: z.enum(['min', 'max']), text: z.string() }).optional(),
  /** The expert's list, at a review of starts. */
  starts: z.array(designSchema).optional(),
  /** It has been given as the answer, so it is not lost when its review closes. */
  sent: z.boolean().optional(),
});
export type Draft = z.infer<typeof draftSchema>;

const keyOf = (campaign: string): string => `foilwright-draft-${campaign}`;

export function savedDraft(campaign: string): Draft | null {
  const [, draft] = attempt(() => draftSchema.parse(JSON.parse(localStorage.getItem(keyOf(campaign)) ?? '')));
  return draft;
}

export function saveDraft(campaign: string, draft: Draft | null): void {
  if (draft) localStorage.setItem(keyOf(campaign), JSON.stringify(draft));
  else localStorage.removeItem(keyOf(campaign));
}
