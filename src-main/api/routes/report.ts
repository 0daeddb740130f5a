import { Hono } from 'hono';
import { reportOn } from '../campaign-report.ts';
import type { Services } from '../services.ts';

/** Sent as text, to be saved: the report is never a page of the app's own origin. */
export function reportRoutes(services: Services) {
  return new Hono().get('/campaigns/:id/report', async (context) =>
    context.text(await reportOn(services, context.req.param('id'))),
  );
}
