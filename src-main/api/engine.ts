import { createApi } from './app.ts';
import type { KeyStore } from './keys.ts';
import { OptimizerThread } from './optimizer-thread.ts';
import type { RequestHandler } from './page.ts';
import { Services } from './services.ts';
import { stoppable } from './stoppable.ts';

export interface Engine extends RequestHandler {
  /** Stops every run, leaving each campaign resumable. */
  close(): Promise<void>;
}

/** What both hosts serve under `/api`. */
export function openEngine({ keys, home }: { keys?: KeyStore; home?: string } = {}): Engine {
  const thread = new OptimizerThread();
  const services = new Services({ optimizer: thread.port, keys, home });
  const api = stoppable(createApi(services));
  return {
    fetch: (request) => api.fetch(request),
    async close() {
      await services.close();
      await thread.close();
    },
  };
}
