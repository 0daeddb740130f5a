import { Hono } from 'hono';
import { z } from 'zod';
import { curveOf } from '../../../src-shared/tradeoff/curve.ts';
import { tradeoffRequestSchema } from '../../../src-shared/tradeoff/request.ts';
import { priceLimits } from '../../campaign/prices.ts';
import { pickPoint } from '../../campaign/tradeoff/pick.ts';
import { traceTradeoff } from '../../campaign/tradeoff/trace.ts';
import { input } from '../input.ts';
import type { Services } from '../services.ts';

/** What the limits cost: predicted prices, and a curve of solved designs. Both run beside the loop, and Stop ends them. */
export function tradeoffRoutes({ driver }: Services) {
  return new Hono()
    .basePath('/campaigns/:id')
    .post('/prices', async (context) =>
      context.json({ prices: await driver.aside(context.req.param('id'), (parts) => priceLimits(parts)) }),
    )
    .post('/tradeoff', input('json', tradeoffRequestSchema), async (context) => {
      const request = context.req.valid('json');
      const state = await driver.aside(context.req.param('id'), (parts) =>
        traceTradeoff({ ...parts, signal: AbortSignal.any([parts.signal, context.req.raw.signal]) }, request),
      );
      return context.json({ points: curveOf(state).map(({ evaluation: _evaluation, ...point }) => point) });
    })
    .post('/tradeoff/pick', input('json', z.strictObject({ limit: z.number() })), async (context) => {
      await driver.whenIdle(context.req.param('id'), (log) =>
        pickPoint(log, context.req.valid('json').limit),
      );
      return context.json({});
    });
}
