import { once } from 'es-toolkit';
import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { type FaultKind, UserError } from '../../src-shared/errors.ts';
import { MEGABYTE } from '../../src-shared/formats/text.ts';
import { MAX_EXPORT_MEGABYTES } from '../campaign/transfer.ts';
import { analysisRoutes } from './routes/analysis.ts';
import { consultingRoutes } from './routes/consulting.ts';
import { insightRoutes } from './routes/insight.ts';
import { libraryRoutes } from './routes/library.ts';
import { logRoutes } from './routes/log.ts';
import { optionRoutes } from './routes/options.ts';
import { settingsRoutes } from './routes/settings.ts';
import { steeringRoutes } from './routes/steering.ts';
import type { studyRoutes } from './routes/studies.ts';
import { tradeoffRoutes } from './routes/tradeoff.ts';
import type { Services } from './services.ts';

const MAX_REQUEST_MEGABYTES = 32;
const STATUS_CODES = {
  invalid: 400,
  'not-found': 404,
  conflict: 409,
  unavailable: 503,
} as const satisfies Record<FaultKind, number>;

const limitSize: MiddlewareHandler = (context, next) => {
  const megabytes = context.req.path === '/api/import' ? MAX_EXPORT_MEGABYTES : MAX_REQUEST_MEGABYTES;
  return bodyLimit({
    maxSize: megabytes * MEGABYTE,
    onError: () => context.json({ error: `The request is larger than the limit of ${megabytes} MB.` }, 413),
  })(context, next);
};

function replyWithFault(error: Error, context: Context): Response {
  if (error instanceof UserError) return context.json({ error: error.message }, STATUS_CODES[error.kind]);
  if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
  if (error.name === 'AbortError') return context.json({ error: 'Stopped.' }, 409);
  console.error(error);
  return context.json({ error: `Foilwright met a fault of its own: ${error.message}` }, 500);
}

/** Studies and their statistics are a third of the engine's code, so they load on first use. */
function lazyStudyRoutes(services: Services): ReturnType<typeof studyRoutes> {
  const loaded = once(async () => {
    const { studyRoutes } = await import('./routes/studies.ts');
    return new Hono().route('/api', studyRoutes(services)).onError(replyWithFault);
  });
  const forward = async (context: Context): Promise<Response> => (await loaded()).fetch(context.req.raw);
  return new Hono().all('/studies/*', forward).all('/bundled-studies', forward) as ReturnType<
    typeof studyRoutes
  >;
}

/** The one interface to the engine. Its type gives the page a typed client. */
export function createApi(services: Services) {
  return new Hono()
    .basePath('/api')
    .use(limitSize)
    .route('/', settingsRoutes(services))
    .route('/', libraryRoutes(services))
    .route('/', logRoutes(services))
    .route('/', steeringRoutes(services))
    .route('/', insightRoutes(services))
    .route('/', optionRoutes(services))
    .route('/', analysisRoutes(services))
    .route('/', tradeoffRoutes(services))
    .route('/', consultingRoutes(services))
    .route('/', lazyStudyRoutes(services))
    .notFound((context) => context.json({ error: `There is no ${context.req.path}.` }, 404))
    .onError(replyWithFault);
}

export type Api = ReturnType<typeof createApi>;
