import { Hono } from 'hono';
import { bundledPrior } from '../../optimizer/prior/bundled.ts';

export function priorRoutes() {
  return new Hono().get('/prior', (context) => context.json({ version: bundledPrior().version }));
}
