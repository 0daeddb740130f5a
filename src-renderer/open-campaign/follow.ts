import { delay } from 'es-toolkit';
import { messageOf } from '../../src-shared/errors.ts';
import { campaignApi, unwrap } from '../api.ts';
import type { CampaignStore } from './store.ts';

const RETRY_MILLISECONDS = 1000;

/** Fetches whatever the store lacks. */
async function catchUp(store: CampaignStore): Promise<void> {
  const { id, live, receive } = store.getState();
  receive(await unwrap(campaignApi.$get({ param: { id }, query: { after: String(live.seq) } })));
}

/** Resolves when the stream ends. EventSource's own retry would ask again from the old place. */
function listen(store: CampaignStore, signal: AbortSignal): Promise<void> {
  const { id, live, receive } = store.getState();
  const source = new EventSource(`/api/campaigns/${encodeURIComponent(id)}/stream?after=${live.seq}`);
  source.onmessage = ({ data }) => receive(JSON.parse(data));
  return new Promise<void>((resolve) => {
    source.onerror = () => resolve();
    signal.onabort = () => resolve();
  }).finally(() => source.close());
}

/** Keeps the store up to date until the signal aborts, through drops and restarts. */
export async function follow(store: CampaignStore, signal: AbortSignal): Promise<void> {
  while (!signal.aborted) {
    await listen(store, signal);
    await delay(RETRY_MILLISECONDS);
    // A stream never says why it failed, and a plain request does.
    if (!signal.aborted)
      await catchUp(store).catch((error) => store.setState({ disconnection: messageOf(error) }));
  }
}
