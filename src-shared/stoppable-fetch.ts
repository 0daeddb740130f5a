export const REQUEST_ID_HEADER = 'Foilwright-Request';
export const STOP_PATH = '/api/stop-request';

/** Electron never tells its handler that the page gave up on a request, so the page says so itself. */
export function stoppableFetch(send: typeof fetch): typeof fetch {
  return async (address, init) => {
    const signal = init?.signal;
    if (!signal) return send(address, init);
    const id = crypto.randomUUID();
    const headers = new Headers(init.headers);
    headers.set(REQUEST_ID_HEADER, id);
    // An engine that cannot be reached has nothing left to stop.
    const stop = (): void => void send(`${STOP_PATH}/${id}`, { method: 'POST' }).catch(() => {});
    signal.addEventListener('abort', stop);
    try {
      return await send(address, { ...init, headers });
    } finally {
      signal.removeEventListener('abort', stop);
    }
  };
}
