import { type ClientResponse, DetailedError, hc, parseResponse } from 'hono/client';
import { type DependencyList, useCallback, useEffect, useState } from 'react';
import type { Api } from '../src-main/api/app.ts';
import { messageOf } from '../src-shared/errors.ts';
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

export interface Loaded<Value> {
  /** The last value loaded, which stays while the next is on its way. */
  data: Value | undefined;
  error: string | null;
  loading: boolean;
  reload: () => void;
}

/** Loads on mount and whenever `inputs` change. A reply that has been overtaken is dropped. */
export function useLoad<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: DependencyList = [],
): Loaded<Value> {
  const [state, setState] = useState<Omit<Loaded<Value>, 'reload'>>({
    data: undefined,
    error: null,
    loading: true,
  });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const request = new AbortController();
    const update = (change: Partial<typeof state>): void => {
      if (!request.signal.aborted) setState((last) => ({ ...last, ...change }));
    };
    update({ loading: true });
    load(request.signal).then(
      (data) => update({ data, error: null, loading: false }),
      (error) => update({ error: messageOf(error), loading: false }),
    );
    return () => request.abort();
  }, [...inputs, attempt]);
  return { ...state, reload: useCallback(() => setAttempt((count) => count + 1), []) };
}
