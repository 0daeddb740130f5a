import { z } from 'zod';
import { designSchema } from '../problem/design.ts';
import { regionSchema } from '../problem/region.ts';

export const adviceSchema = z.object({
  hypothesis: z.string(),
  region: regionSchema,
  /** The observations that it rests on, by index. Their values are shown from the log. */
  cites: z.array(z.int().nonnegative()),
  advisor: z.enum(['builtin', 'claude']),
  model: z.string().nullable(),
});
export type Advice = z.infer<typeof adviceSchema>;

/** The hypothesis and region in force, and which of them the expert wrote. */
export interface Belief extends Pick<Advice, 'hypothesis' | 'region'> {
  expertHypothesis: boolean;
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
  purpose: z.enum(['roles', 'starts', 'update', 'predict', 'region', 'question']),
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
});
export type ModelCall = z.infer<typeof modelCallSchema>;

/** A call's text, stored beside the log and loaded on demand. */
export const transcriptSchema = z.object({ system: z.string(), prompt: z.string(), reply: z.string() });
export type Transcript = z.infer<typeof transcriptSchema>;
