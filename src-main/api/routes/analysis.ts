import { Hono } from 'hono';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { bundledPoolFor } from '../../evaluation/pool.ts';
import { solvedPolars, storedPolars, storedPressures } from '../analysis.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';

const subjectPath = z.object({
  id: z.string(),
  subject: z.union([z.literal('baseline'), z.coerce.number<string>().int().nonnegative()]),
});

/** The caller's own name for a request, by which it can stop it. */
const ticketQuery = z.object({ ticket: z.uuid().optional() });
const MAX_TICKETS = 1000;

/** A design's pressures and polars. Only a POST ever runs the solver, so replay never does. */
export function analysisRoutes(services: Services) {
  // In the desktop window a request's signal never fires. A stop may also overtake the request that it names.
  const stops = new LRUCache<string, AbortController>({
    max: MAX_TICKETS,
    memoMethod: () => new AbortController(),
  });
  return new Hono()
    .basePath('/campaigns/:id')
    .get('/landscape', (context) => {
      const { problem } = services.library.read(context.req.param('id')).state;
      return context.json({ known: bundledPoolFor(problem) !== null });
    })
    .get('/pressures/:subject', input('param', subjectPath), (context) => {
      const { id, subject } = context.req.valid('param');
      return context.json({ pressures: storedPressures(services, id, subject) });
    })
    .get('/polars/:subject', input('param', subjectPath), (context) => {
      const { id, subject } = context.req.valid('param');
      return context.json({ polars: storedPolars(services, id, subject) });
    })
    .post('/polars/:subject', input('param', subjectPath), input('query', ticketQuery), async (context) => {
      const { id, subject } = context.req.valid('param');
      const { ticket = crypto.randomUUID() } = context.req.valid('query');
      const signal = AbortSignal.any([services.closing, context.req.raw.signal, stops.memo(ticket).signal]);
      return context.json({ polars: await solvedPolars(services, id, subject, signal) });
    })
    .post('/polars/:subject/stop', input('query', ticketQuery.required()), (context) => {
      stops.memo(context.req.valid('query').ticket).abort();
      return context.json({});
    });
}
