import { z } from 'zod';
import { namesOf } from '../measures/measure.ts';
import { SHAPE_MEASURES } from '../measures/shape.ts';
import { LIMITED_AT_POINTS } from '../problem/schema.ts';

export const POINT_SETTINGS = [
  'cl',
  'alpha',
  'alphaOf',
  're',
  'reScaling',
  'mach',
  'ncrit',
  'tripTop',
  'tripBottom',
  'flap',
  'weight',
  'pointObjective',
] as const;

export const BRIEF_SETTINGS = [
  'objective',
  'flapHinge',
  'reversalsUpper',
  'reversalsLower',
  'ripplesUpper',
  'ripplesLower',
  'freedom',
  'm',
  'p',
  't',
] as const;

const MAX_EDITS = 60;
const text = z.string().max(200);

function listOf<Item extends z.ZodType>(item: Item) {
  return z.array(item).max(MAX_EDITS);
}

const dutySchema = z.object({
  point: text,
  medium: z.enum(['air', 'fresh-water', 'sea-water']),
  chord: text,
  speed: text,
  secondSpeed: text,
  loading: text,
  altitude: text,
  depth: text,
  temperature: text,
});
export type StatedDuty = z.infer<typeof dutySchema>;

const settingSchema = z.object({
  setting: z.enum([...POINT_SETTINGS, ...BRIEF_SETTINGS]),
  point: text,
  value: text,
});
export type StatedSetting = z.infer<typeof settingSchema>;

const limitSchema = z.object({
  measure: z.enum([...namesOf(SHAPE_MEASURES), 'thicknessAt', ...LIMITED_AT_POINTS]),
  point: text,
  x: text,
  min: text,
  max: text,
});
export type LimitEdit = z.infer<typeof limitSchema>;

/**
 * A change to a brief as a language model states it, which `CHANGE_GUIDE` explains. The service allows a request
 * few optional and union fields, so there are none: each value is text, and is blank where it says nothing.
 */
export const briefChangeSchema = z.object({
  addPoints: listOf(z.object({ name: text, like: text })),
  removePoints: listOf(text),
  duties: listOf(dutySchema),
  settings: listOf(settingSchema),
  limits: listOf(limitSchema),
});
export type BriefChange = z.infer<typeof briefChangeSchema>;

export const NO_CHANGE: BriefChange = {
  addPoints: [],
  removePoints: [],
  duties: [],
  settings: [],
  limits: [],
};

/** A change that waits for the expert, who alone can apply it. */
export const proposalSchema = z.object({
  change: briefChangeSchema,
  reason: z.string(),
  /** The expert's words that it stands for; null where it is Claude's own idea. */
  words: z.string().nullable(),
});
export type Proposal = z.infer<typeof proposalSchema>;
