import { z } from 'zod';
import { claimSchema } from '../claims/claim.ts';
import { designSchema } from '../problem/design.ts';
import { regionSchema } from '../problem/region.ts';

export const adviceSchema = z.object({
  hypothesis: z.string(),
  region: regionSchema,
  /** The observations that it rests on, by index. Their values are shown from the log. */
  cites: z.array(z.int().nonnegative()),
  /** What it says that a pair of solves can test. */
  claims: z.array(claimSchema).optional(),
  advisor: z.enum(['builtin', 'claude']),
  model: z.string().nullable(),
});
export type Advice = z.infer<typeof adviceSchema>;

/** The hypothesis and region in force, and which of them the expert wrote. */
export interface Belief extends Pick<Advice, 'hypothesis' | 'region'> {
  /** Who proposed them; null where nobody did. */
  advisor: Advice['advisor'] | null;
  expertHypothesis: boolean;
  /** The sentences that the expert added or changed at this review. */
  expertSentences: string[];
  expertRegion: boolean;
}

/** One call in a start topology, with what it proposed. */
export const startNodeSchema = z.object({
  id: z.string(),
  parents: z.array(z.string()),
  role: z.string(),
  rationale: z.string(),
  designs: z.array(designSchema),
});
export type StartNode = z.infer<typeof startNodeSchema>;

export const modelCallSchema = z.object({
  purpose: z.enum(['roles', 'starts', 'update', 'predict', 'deliberate', 'region', 'question', 'draft']),
  model: z.string(),
  /** All input, whether read from the cache or not. */
  inputTokens: z.number(),
  cachedTokens: z.number(),
  outputTokens: z.number(),
  /** In US dollars. */
  cost: z.number().nonnegative(),
  seconds: z.number(),
  /** Why the reply was not used; null when it was. */
  fault: z.string().nullable(),
  /** The service gave no count that could be believed, so the tokens and the cost are the greatest possible. */
  atMost: z.boolean().optional(),
});
export type ModelCall = z.infer<typeof modelCallSchema>;

/** A call as it is sent, with the most that it can come to. */
export const sentCallSchema = modelCallSchema.omit({ seconds: true, fault: true, atMost: true });
export type SentCall = z.infer<typeof sentCallSchema>;

/** A usable reply, under a digest of what was asked, for a step that has to be taken again. */
export const keptReplySchema = z.object({ key: z.string(), text: z.string() });
export type KeptReply = z.infer<typeof keptReplySchema>;

/** A call's text, stored beside the log and loaded on demand. */
export const transcriptSchema = z.object({ system: z.string(), prompt: z.string(), reply: z.string() });
export type Transcript = z.infer<typeof transcriptSchema>;
