import { Hono } from 'hono';
import { z } from 'zod';
import { designsAfterChange } from '../../../src-shared/campaign/brief-effect.ts';
import { textSchema } from '../../../src-shared/campaign/method.ts';
import { extendBudget } from '../../campaign/amend.ts';
import { consultation } from '../../campaign/consult.ts';
import { latestFit } from '../../campaign/iteration.ts';
import { descriptionSchema, draftFromDescription } from '../draft-problem.ts';
import { input } from '../input.ts';
import { acceptProposal, putToClaude, refuseProposal } from '../proposals.ts';
import type { Services } from '../services.ts';

const textInput = z.strictObject({ text: textSchema.trim().min(1) });
const refusalSchema = z.strictObject({ proposal: z.int() });
/** `from` is the `seq` of the brief that the difference was shown against. */
const acceptanceSchema = refusalSchema.extend({ from: z.int().optional() });

/** Calls to Claude that the expert makes outside the loop, and the expert's answers to what it proposes. */
export function consultingRoutes(services: Services) {
  const { driver, library } = services;
  return new Hono()
    .post('/problem-from-description', input('json', descriptionSchema), async (context) =>
      context.json(await draftFromDescription(services, context.req.valid('json'), context.req.raw.signal)),
    )
    .basePath('/campaigns/:id')
    .post('/region-from-text', input('json', textInput), async (context) => {
      const { text } = context.req.valid('json');
      const region = await driver.aside(context.req.param('id'), async (run) =>
        (await run.claude()).regionFromText(consultation(run, latestFit(run.log)), text),
      );
      return context.json({ region });
    })
    .post('/questions', input('json', textInput), async (context) =>
      context.json(await putToClaude(services, context.req.param('id'), context.req.valid('json').text)),
    )
    .post('/accept-change', input('json', acceptanceSchema), async (context) => {
      const { proposal, from } = context.req.valid('json');
      await driver.whenIdle(context.req.param('id'), async (log) => {
        const changes = await acceptProposal(services, log, proposal, { from });
        const designs = designsAfterChange(log.state);
        if (changes.length > 0 && designs > 0) extendBudget(log, designs);
      });
      return context.json({});
    })
    .post('/refuse-change', input('json', refusalSchema), async (context) => {
      const { proposal } = context.req.valid('json');
      await library.change(context.req.param('id'), (log) => refuseProposal(log, proposal));
      return context.json({});
    });
}
