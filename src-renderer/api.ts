import { type ClientResponse, DetailedError, hc, parseResponse } from 'hono/client';
import type { Api } from '../src-main/api/app.ts';
import { stoppableFetch } from '../src-shared/stoppable-fetch.ts';

export const api = hc<Api>('/', { fetch: stoppableFetch(fetch) }).api;
export const campaignApi = api.campaigns[':id'];

const UNREACHABLE = 'Foilwright is not answering. Start it again; your campaigns are saved.';

/** The reply's body, or an error that carries the engine's own message. */
export async function unwrap<Reply extends ClientResponse<unknown>>(
  request: Promise<Reply>,
): ReturnType<typeof parseResponse<Reply>> {
  try {
    return await parseResponse(request);
  } catch (cause) {
    if (cause instanceof DetailedError)
      throw new Error(cause.detail?.data?.error ?? cause.message, { cause });
    throw cause instanceof TypeError ? new Error(UNREACHABLE, { cause }) : cause;
  }
}
