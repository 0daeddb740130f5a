import { Hono } from 'hono';
import { z } from 'zod';
import { editSchema } from '../../../src-shared/campaign/events.ts';
import { measurementsSchema, numberedResultSchema } from '../../../src-shared/campaign/measurement.ts';
import { methodChangeSchema, textSchema } from '../../../src-shared/campaign/method.ts';
import { claimSchema, statementSchema } from '../../../src-shared/claims/claim.ts';
import { designSchema } from '../../../src-shared/problem/design.ts';
import { MAX_DESIGNS } from '../../../src-shared/problem/schema.ts';
import { examine } from '../../campaign/admission.ts';
import { addNote, extendBudget } from '../../campaign/amend.ts';
import { poseClaim } from '../../campaign/claims.ts';
import { takeResults } from '../../campaign/results.ts';
import { answerReview, answerStarts, finishEarly } from '../../campaign/review.ts';
import { input } from '../input.ts';
import { briefChangeSchema, reviseBrief } from '../revise-brief.ts';
import type { Services } from '../services.ts';

/** How many further reviews to accept as they stand. */
const unattended = z.int().min(0).max(MAX_DESIGNS).default(0);

const answerSchema = z.strictObject({ review: z.int(), edit: editSchema.default({}), unattended });
const startsSchema = z.strictObject({
  review: z.int(),
  designs: z.array(designSchema).min(1).optional(),
  unattended,
});
const resumeSchema = z.strictObject({
  unattended,
  withoutAdvisor: z.boolean().default(false),
  allowCommand: z.boolean().default(false),
});
const resultsSchema = z.strictObject({ results: measurementsSchema });
const testSchema = z.strictObject({ statement: statementSchema, by: claimSchema.shape.by.default('expert') });
const noteSchema = z.strictObject({
  text: textSchema.trim().min(1),
  design: z.int().nonnegative().nullable(),
});

/** Everything by which the expert moves a campaign on. The outcome arrives on the stream. */
export function steeringRoutes(services: Services) {
  const { library, driver, optimizer } = services;
  return new Hono()
    .basePath('/campaigns/:id')
    .post('/answer', input('json', answerSchema), async (context) => {
      const { review, edit, unattended } = context.req.valid('json');
      await driver.start(context.req.param('id'), unattended, (log) =>
        answerReview(log, optimizer, review, edit),
      );
      return context.json({});
    })
    .post('/starts', input('json', startsSchema), async (context) => {
      const { review, designs, unattended } = context.req.valid('json');
      await driver.start(context.req.param('id'), unattended, (log) => answerStarts(log, review, designs));
      return context.json({});
    })
    .post('/finish', input('json', z.strictObject({ review: z.int() })), async (context) => {
      const { review } = context.req.valid('json');
      await driver.start(context.req.param('id'), 0, (log) => finishEarly(log, review));
      return context.json({});
    })
    .post('/brief', input('json', briefChangeSchema), async (context) =>
      context.json(await reviseBrief(services, context.req.param('id'), context.req.valid('json'))),
    )
    .post('/claims', input('json', testSchema), async (context) => {
      const { statement, by } = context.req.valid('json');
      const test = await driver.whenIdle(context.req.param('id'), (log) => poseClaim(log, statement, by));
      return context.json({ test });
    })
    .post('/deliberation', async (context) => {
      await driver.deliberate(context.req.param('id'));
      return context.json({});
    })
    .post('/stop', async (context) => {
      await driver.stop(context.req.param('id'));
      return context.json({});
    })
    .post('/resume', input('json', resumeSchema), async (context) => {
      const id = context.req.param('id');
      const { unattended, withoutAdvisor, allowCommand } = context.req.valid('json');
      if (allowCommand) library.store.allowCommand(id);
      await driver.resume(id, unattended, withoutAdvisor);
      return context.json({});
    })
    .post('/extend', input('json', z.strictObject({ designs: z.int().min(1) })), async (context) => {
      const { designs } = context.req.valid('json');
      await driver.start(context.req.param('id'), 0, (log) => extendBudget(log, designs));
      return context.json({});
    })
    .post('/method', input('json', methodChangeSchema), async (context) => {
      const change = context.req.valid('json');
      await library.change(context.req.param('id'), (log) => log.append({ type: 'method-changed', change }));
      return context.json({});
    })
    .post('/doubts', input('json', resultsSchema), (context) => {
      const { state } = library.read(context.req.param('id'));
      return context.json({ doubts: examine(state, context.req.valid('json').results).doubts });
    })
    .post('/result', input('json', numberedResultSchema), async (context) => {
      await driver.whenIdle(context.req.param('id'), (log) => takeResults(log, [context.req.valid('json')]));
      return context.json({});
    })
    .post('/results', input('json', resultsSchema), async (context) => {
      const { results } = context.req.valid('json');
      return context.json({
        ...(await driver.whenIdle(context.req.param('id'), (log) => takeResults(log, results))),
      });
    })
    .post('/notes', input('json', noteSchema), async (context) => {
      const { text, design } = context.req.valid('json');
      await library.change(context.req.param('id'), (log) => addNote(log, text, design));
      return context.json({});
    });
}
