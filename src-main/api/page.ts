import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import { pageFolder } from '../paths.ts';

export interface RequestHandler {
  fetch(request: Request): Response | Promise<Response>;
}

const contentSecurityPolicy = {
  defaultSrc: ["'none'"],
  scriptSrc: ["'self'"],
  // Mantine and Plotly write style elements and attributes.
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  fontSrc: ["'self'", 'data:'],
  connectSrc: ["'self'"],
  baseUri: ["'none'"],
  formAction: ["'none'"],
  frameAncestors: ["'none'"],
};

/** The whole app as both hosts serve it: the engine under `/api`, and the built page beside it. */
export function withPage(engine: RequestHandler): RequestHandler {
  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy, xFrameOptions: 'DENY', strictTransportSecurity: false }))
    .all('/api/*', (context) => engine.fetch(context.req.raw))
    .use(async (context, next) => {
      await next();
      // An asset's name holds a hash of its content; the page that names the assets must stay fresh.
      const isAsset = context.res.ok && context.req.path.startsWith('/assets/');
      context.header('Cache-Control', isAsset ? 'private, max-age=31536000, immutable' : 'no-cache');
    })
    .use(serveStatic({ root: pageFolder }));
}
