import { Hono } from 'hono';
import { z } from 'zod';
import { nameSchema } from '../../../src-shared/campaign/events.ts';
import { methodSchema } from '../../../src-shared/campaign/method.ts';
import { decodeText } from '../../../src-shared/formats/text.ts';
import { problemSchema } from '../../../src-shared/problem/schema.ts';
import { estimateUsage } from '../../advisor/estimate.ts';
import { forkCampaign } from '../../campaign/fork.ts';
import { exportCampaign, importCampaign } from '../../campaign/transfer.ts';
import { listExamples } from '../../files/load-problem.ts';
import { createCampaign, newCampaignSchema } from '../create-campaign.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';

/** Making, listing, copying and removing campaigns. A new one runs up to its first review. */
export function libraryRoutes(services: Services) {
  const { library, driver, settings } = services;
  return new Hono()
    .get('/examples', (context) => context.json(listExamples()))
    .post(
      '/estimate',
      input('json', z.object({ problem: problemSchema, method: methodSchema })),
      (context) => {
        const { problem, method } = context.req.valid('json');
        return context.json(estimateUsage(problem, method));
      },
    )
    .get('/campaigns', (context) => context.json(driver.list()))
    .post('/campaigns', input('json', newCampaignSchema), async (context) => {
      const campaign = await createCampaign(services, context.req.valid('json'));
      await driver.start(campaign, 0);
      return context.json({ campaign });
    })
    .post(
      '/campaigns/:id/fork',
      input('json', z.strictObject({ seq: z.int(), name: nameSchema.optional() })),
      async (context) => {
        const { seq, name } = context.req.valid('json');
        const campaign = forkCampaign(library, context.req.param('id'), seq, name);
        await driver.startFork(campaign);
        return context.json({ campaign });
      },
    )
    .post('/campaigns/:id/rename', input('json', z.strictObject({ name: nameSchema })), async (context) => {
      const { name } = context.req.valid('json');
      await library.change(context.req.param('id'), (log) => log.append({ type: 'renamed', name }));
      return context.json({});
    })
    .delete('/campaigns/:id', async (context) => {
      const id = context.req.param('id');
      await driver.stop(id);
      library.store.moveToTrash(id);
      return context.json({});
    })
    .get('/bin', (context) => context.json(library.store.binned()))
    .post('/campaigns/:id/restore', (context) => {
      library.store.restore(context.req.param('id'));
      return context.json({});
    })
    .get('/campaigns/:id/export', (context) => context.text(exportCampaign(library, context.req.param('id'))))
    .post('/import', async (context) => {
      const text = decodeText(new Uint8Array(await context.req.arrayBuffer()));
      return context.json({ campaign: importCampaign(library, text, settings.read().spendingCap) });
    });
}
