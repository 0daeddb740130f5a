import { Hono } from 'hono';
import { z } from 'zod';
import { alphasSchema } from '../../../src-shared/polar-set/request.ts';
import { flowFields, sectionSchema } from '../../../src-shared/problem/schema.ts';
import { checkBest } from '../../campaign/check.ts';
import { filedLayers, layersOf } from '../../campaign/layers.ts';
import { bundledPoolFor } from '../../evaluation/pool.ts';
import { solvedPolars, storedPolars, storedPressures } from '../analysis.ts';
import { reportOn } from '../campaign-report.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';

const subjectPath = z.object({
  id: z.string(),
  subject: z.union([z.literal('baseline'), z.coerce.number<string>().int().nonnegative()]),
});

/** The event whose brief gives the operating points: the latest, unless replay stands under an earlier one. */
const asOf = z.object({ seq: z.coerce.number<string>().int().positive().optional() });

const sweepSchema = z.object({
  section: sectionSchema,
  flow: z.object(flowFields),
  alphas: alphasSchema,
});

/** Pressures, boundary layers, polars, what the best gave up, and the report. Only a POST or the report runs the solver, so replay never does. */
export function analysisRoutes(services: Services) {
  return (
    new Hono()
      .post('/polar', input('json', sweepSchema), async (context) => {
        const { section, flow, alphas } = context.req.valid('json');
        const signal = AbortSignal.any([services.closing, context.req.raw.signal]);
        return context.json(await services.solver.xfoil().polar(section, flow, signal, alphas));
      })
      .basePath('/campaigns/:id')
      .get('/landscape', (context) => {
        const { problem } = services.library.read(context.req.param('id')).state;
        return context.json({ known: bundledPoolFor(problem) !== null });
      })
      // Sent as text, to be saved: the report is never a page of the app's own origin.
      .get('/report', async (context) => context.text(await reportOn(services, context.req.param('id'))))
      .get('/pressures/:subject', input('param', subjectPath), input('query', asOf), (context) => {
        const { id, subject } = context.req.valid('param');
        return context.json({
          pressures: storedPressures(services, id, subject, context.req.valid('query').seq),
        });
      })
      .get('/layers/:subject', input('param', subjectPath), (context) => {
        const { id, subject } = context.req.valid('param');
        return context.json({ layers: filedLayers(services.library.read(id), subject) });
      })
      .post('/layers/:subject', input('param', subjectPath), async (context) => {
        const { id, subject } = context.req.valid('param');
        const signal = AbortSignal.any([services.closing, context.req.raw.signal]);
        const log = services.library.read(id);
        await layersOf(log, subject, services.solver.xfoil(), signal);
        return context.json({ layers: filedLayers(log, subject) });
      })
      .post('/check', async (context) => {
        const givenUp = await services.driver.aside(context.req.param('id'), ({ log, signal }) =>
          checkBest(log, services.solver.xfoil(), AbortSignal.any([signal, context.req.raw.signal])),
        );
        return context.json({ givenUp });
      })
      .get('/polars/:subject', input('param', subjectPath), input('query', asOf), (context) => {
        const { id, subject } = context.req.valid('param');
        return context.json({ polars: storedPolars(services, id, subject, context.req.valid('query').seq) });
      })
      .post('/polars/:subject', input('param', subjectPath), input('query', asOf), async (context) => {
        const { id, subject } = context.req.valid('param');
        const signal = AbortSignal.any([services.closing, context.req.raw.signal]);
        return context.json({
          polars: await solvedPolars(services, id, subject, signal, context.req.valid('query').seq),
        });
      })
  );
}
