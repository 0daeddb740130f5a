import { z } from 'zod';
import { proposalSchema } from '../brief-change/schema.ts';
import { claimSchema, rulingSchema } from '../claims/claim.ts';
import { loggedEvaluationSchema } from '../evaluation.ts';
import { checkSchema } from '../given-up/check.ts';
import { priceSchema } from '../prices/price.ts';
import { designSchema } from '../problem/design.ts';
import { regionSchema } from '../problem/region.ts';
import { MAX_DESIGNS, MAX_NAME_LENGTH, problemSchema } from '../problem/schema.ts';
import { sweepSchema } from '../tradeoff/sweep.ts';
import { adviceSchema, keptReplySchema, modelCallSchema, sentCallSchema, startNodeSchema } from './advice.ts';
import { allowanceSchema, conclusionSchema, endingSchema, toolCallSchema } from './deliberation.ts';
import { candidateSchema } from './forecast.ts';
import { methodChangeSchema, methodSchema, textSchema } from './method.ts';
import { waitSchema } from './wait.ts';

export const nameSchema = z.string().trim().min(1).max(MAX_NAME_LENGTH);
const indexSchema = z.int().nonnegative();

/** A design by its index, or the baseline. */
export const subjectSchema = z.union([indexSchema, z.literal('baseline')]);
export type Subject = z.infer<typeof subjectSchema>;

const knownResultSchema = z.object({ design: designSchema, evaluation: loggedEvaluationSchema });
export type KnownResult = z.infer<typeof knownResultSchema>;

/** What the expert changed at a review. All absent means that the proposal was accepted as it stood. */
export const editSchema = z.object({
  hypothesis: textSchema.optional(),
  region: regionSchema.optional(),
  /** Whether the bounds that the expert set are limits from now on. */
  lock: z.boolean().optional(),
  /** Picked from the shortlist or typed. It overrides any region. */
  design: designSchema.optional(),
});
export type Edit = z.infer<typeof editSchema>;

const pauseSchema = z.object({
  cause: z.enum([
    'stopped',
    'time-limit',
    'advisor',
    'spending-cap',
    'evaluator',
    'baseline',
    'failures',
    'exhausted',
    'command',
    'error',
  ]),
  message: z.string(),
});
export type Pause = z.infer<typeof pauseSchema>;

const choiceSchema = z.object({
  design: designSchema,
  chosenBy: z.enum(['start', 'optimizer', 'expert', 'claude']),
  forecast: candidateSchema.omit({ design: true }).nullable(),
});
export type Choice = z.infer<typeof choiceSchema>;

function event<Type extends string, Fields extends z.ZodRawShape>(type: Type, fields: Fields) {
  return z.object({ type: z.literal(type), ...fields });
}

const eventSchema = z.discriminatedUnion('type', [
  event('created', { problem: problemSchema, method: methodSchema, priorVersion: z.string().nullable() }),
  /** `reusable` holds the parent's later results, so that the fork never pays for one twice. */
  event('forked', { parent: z.string(), name: nameSchema, reusable: z.array(knownResultSchema) }),
  /** The campaign goes on with other weights of the prior than it has had so far. */
  event('prior-changed', { priorVersion: z.string() }),
  /** A new brief. At most `leaders` earlier designs may be solved for what it reads and they lack. */
  event('problem-changed', { problem: problemSchema, leaders: indexSchema }),
  event('change-proposed', proposalSchema.shape),
  /** On the change that was proposed at `proposal`. The new brief is an event of its own, just before. */
  event('change-answered', { proposal: z.int(), accepted: z.boolean() }),
  /** After a change of the brief or the lock, the leaders are complete and the best is confirmed. */
  event('best-judged', {}),
  event('renamed', { name: nameSchema }),
  event('method-changed', { change: methodChangeSchema }),
  event('budget-extended', { designs: z.int().min(1).max(MAX_DESIGNS) }),
  /** The expert gives up the rest of the budget, in place of answering the open review. */
  event('finished-early', {}),
  event('results-imported', {
    results: z.array(knownResultSchema),
    statedLimitsOnly: z.literal(true).optional(),
    /** They are the campaign's own, solved for its curve. */
    from: z.literal('trade-off').optional(),
  }),
  /** The baseline's own choice of the free angles and lifts. Without this event they are neutral. */
  event('baseline-trimmed', { settings: designSchema }),
  event('baseline-evaluated', { evaluation: loggedEvaluationSchema }),
  event('starts-proposed', { nodes: z.array(startNodeSchema), designs: z.array(designSchema) }),
  /** With `more`, the next starts are chosen once these are solved. */
  event('starts-chosen', { choices: z.array(choiceSchema), more: z.literal(true).optional() }),
  /** The surrogate's fit is attached to it. */
  event('advice-given', { advice: adviceSchema.nullable() }),
  /** The shortlist is attached to it. */
  event('review-opened', {}),
  /** With `searchOnly`, a lock holds the whole region and does not bear on which design is the best. */
  event('review-answered', {
    review: z.int(),
    by: z.enum(['expert', 'unattended']),
    edit: editSchema,
    searchOnly: z.literal(true).optional(),
  }),
  /** Where an edit had the candidates ranked again, that shortlist is attached to it. */
  event('designs-chosen', { choices: z.array(choiceSchema), reranked: z.boolean() }),
  /** A slow evaluator's result, which counts at once, even while earlier designs are still out. */
  event('result-received', { index: indexSchema, evaluation: loggedEvaluationSchema }),
  event('design-evaluated', { index: indexSchema, evaluation: loggedEvaluationSchema }),
  /** What a design lacked under a new brief, or the confirmation that it was spared at first. */
  event('results-added', { index: indexSchema, evaluation: loggedEvaluationSchema }),
  /** The expert's correction or, where the source is not `manual`, a new solve in place of an old one. */
  event('result-corrected', { subject: subjectSchema, evaluation: loggedEvaluationSchema }),
  /** The best and the baseline were solved away from the brief. */
  event('best-checked', { check: checkSchema }),
  /** What each limit is predicted to cost, as the campaign then stood. */
  event('limits-priced', { prices: z.array(priceSchema) }),
  event('tradeoff-asked', { sweep: sweepSchema }),
  /** A result for the curve, outside the budget. With `level`, it is a new design that was meant for that one. */
  event('tradeoff-solved', { ...knownResultSchema.shape, level: z.number().optional() }),
  /** No level has more to gain, or any try left. */
  event('tradeoff-traced', {}),
  /** `design` has the claim's change or, where the limit `blockedBy` bars that, the opposite one. */
  event('claim-posed', { claim: claimSchema, design: designSchema, blockedBy: z.string().nullable() }),
  /** On the claim that was posed at `test`. `solverRuns` were for measures that the brief does not read. */
  event('claim-ruled', { test: z.int(), ruling: rulingSchema, solverRuns: indexSchema }),
  /** What Claude is first sent is attached to it, as a transcript with no reply. */
  event('deliberation-begun', { allowance: allowanceSchema }),
  event('deliberation-spoke', { text: z.string() }),
  event('deliberation-used-tool', { call: toolCallSchema }),
  event('deliberation-paused', { pause: pauseSchema }),
  event('deliberation-resumed', {}),
  event('deliberation-ended', { how: endingSchema, conclusion: conclusionSchema.optional() }),
  /** Logged before the request goes out, so that a call whose end is never logged still counts. */
  event('call-sent', { call: sentCallSchema }),
  /** The call sent at `sent` cost nothing, and is sent again after the wait. */
  event('call-deferred', { sent: z.int(), wait: waitSchema }),
  event('model-called', {
    call: modelCallSchema,
    sent: z.int().optional(),
    kept: keptReplySchema.optional(),
  }),
  event('paused', { pause: pauseSchema }),
  event('resumed', { withoutAdvisor: z.boolean() }),
  event('note-added', { text: textSchema, design: indexSchema.nullable() }),
  event('question-answered', { question: textSchema, answer: z.string() }),
]);
export type CampaignEvent = z.infer<typeof eventSchema>;

/** An event as logged. `seq` counts from 1, and `at` is an ISO time. */
export const entrySchema = z.object({ seq: z.int().positive(), at: z.iso.datetime(), event: eventSchema });
export type Entry = z.infer<typeof entrySchema>;
