import { Hono } from 'hono';
import { priceLimits } from '../../campaign/prices.ts';
import type { Services } from '../services.ts';

/** What the limits cost: predicted prices, worked out beside the loop. */
export function tradeoffRoutes({ driver }: Services) {
  return new Hono()
    .basePath('/campaigns/:id')
    .post('/prices', async (context) =>
      context.json({ prices: await driver.aside(context.req.param('id'), (parts) => priceLimits(parts)) }),
    );
}
