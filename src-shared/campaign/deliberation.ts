import { z } from 'zod';
import { claimSchema } from '../claims/claim.ts';
import { designSchema } from '../problem/design.ts';
import { type Region, regionSchema } from '../problem/region.ts';
import type { Pause } from './events.ts';
import { candidateSchema } from './forecast.ts';
import type { Logged } from './state.ts';

/** What one deliberation may use. */
export const allowanceSchema = z.object({
  turns: z.int(),
  dollars: z.number(),
  /** Claims that it may test. Each takes a design of the budget. */
  tests: z.int(),
});
export type Allowance = z.infer<typeof allowanceSchema>;

export const toolCallSchema = z.object({
  /** The tool's name and its input as JSON, both as the model wrote them. */
  tool: z.string(),
  input: z.string(),
  /** One line, for the expert. */
  summary: z.string(),
  /** All that the model was told. */
  result: z.string(),
  failed: z.boolean(),
  /** The unsolved design that the call made, which the model knows as D1, D2, ... in the order of the calls. */
  draft: designSchema.optional(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

/** A design of Claude's own, with the surrogate's forecast of it. */
const ideaSchema = candidateSchema.extend({ reason: z.string() });
export type Idea = z.infer<typeof ideaSchema>;

export const conclusionSchema = z.object({
  hypothesis: z.string(),
  /** Its figures that are in neither what Claude was sent nor a tool's result. */
  untraced: z.array(z.string()),
  claims: z.array(claimSchema),
  region: regionSchema,
  ideas: z.array(ideaSchema),
  model: z.string(),
});
export type Conclusion = z.infer<typeof conclusionSchema>;

/** `limit`: it used its allowance and concluded nothing. `overtaken`: the campaign moved on too far. */
export const endingSchema = z.enum(['concluded', 'limit', 'overtaken']);
export type Ending = z.infer<typeof endingSchema>;

export interface Turn {
  text: string;
  calls: ToolCall[];
  /** The deliberation's cost once this reply had come. */
  spent: number;
}

/** Claude's work on a free-form campaign: turns with tools, and what it concluded. It is tied to no one review. */
export interface Deliberation extends Logged {
  /** The iteration that was being prepared as it began, the best design then, and the brief's `seq` and the lock. */
  iteration: number;
  best: number | null;
  brief: number;
  lock: Region | null;
  allowance: Allowance;
  turns: Turn[];
  /** Of the replies that came, in US dollars. */
  cost: number;
  /** The most that its stopped and lost turns can have cost. It takes nothing from the allowance. */
  lostCost: number;
  /** Why it rests unfinished. Going on pays for no turn twice. */
  pause: Pause | null;
  ended: { seq: number; how: Ending } | null;
  conclusion: Conclusion | null;
}
