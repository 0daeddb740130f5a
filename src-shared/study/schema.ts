import { z } from 'zod';
import { methodSchema } from '../campaign/method.ts';
import { MAX_NAME_LENGTH, problemSchema } from '../problem/schema.ts';

const MAX_REPEATS = 10_000;
export const MAX_METHODS = 40;

const armName = z.string().trim().min(1).max(60);
const path = z.string().trim().min(1).max(4096);
const { init, advisor, seed, model } = methodSchema.shape;

const armSchema = methodSchema.omit({ seed: true, rerun: true, spendingCap: true }).extend({
  name: armName,
  /** Random unless given, so that every method meets the same starts. */
  init: init.unwrap().default('random'),
  /** Claude for the paper's advised strategies unless given, whether or not there is a key. */
  advisor: advisor.unwrap().optional(),
});
export type ArmSettings = z.infer<typeof armSchema>;

/** A study file states one experiment, or joins the files of several under `experiments`. */
export const studyFileSchema = z.strictObject({
  name: z.string().trim().min(1).max(MAX_NAME_LENGTH).optional(),
  description: z.string().max(2000).optional(),
  experiments: z.array(path).min(1).max(MAX_METHODS).optional(),
  problem: z.union([path, problemSchema]).optional(),
  /** A CSV of results to look designs up in. `none` solves even the bundled benchmark afresh. */
  pool: path.optional(),
  methods: z.array(armSchema).min(1).max(MAX_METHODS).optional(),
  repeats: z.int().min(1).max(MAX_REPEATS).optional(),
  reruns: z.int().min(1).max(1000).optional(),
  /** The first repeat's seed; each further repeat takes the next. */
  seed: seed.unwrap().optional(),
  seeds: z.array(seed.unwrap()).min(1).max(MAX_REPEATS).optional(),
  model,
  comparisons: z.array(z.array(armName).length(2)).max(1000).optional(),
  spendingCap: z.number().positive().optional(),
});
export type StudyFile = z.infer<typeof studyFileSchema>;
