import { Hono } from 'hono';
import { REQUEST_ID_HEADER, STOP_PATH } from '../../src-shared/stoppable-fetch.ts';
import type { RequestHandler } from './page.ts';

/** The engine's half of `stoppableFetch`: a request that bears an id has its signal fired on demand. */
export function stoppable(engine: RequestHandler): RequestHandler {
  const underWay = new Map<string, AbortController>();
  return new Hono()
    .post(`${STOP_PATH}/:id`, (context) => {
      underWay.get(context.req.param('id'))?.abort();
      return context.json({});
    })
    .all('*', async ({ req }) => {
      const id = req.header(REQUEST_ID_HEADER);
      if (!id) return engine.fetch(req.raw);
      const stop = new AbortController();
      underWay.set(id, stop);
      try {
        return await engine.fetch(
          new Request(req.raw, { signal: AbortSignal.any([req.raw.signal, stop.signal]) }),
        );
      } finally {
        underWay.delete(id);
      }
    });
}
