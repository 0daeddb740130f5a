import { MutationCache, notifyManager, QueryClient, queryOptions } from '@tanstack/react-query';
import type { Setup } from '../src-main/api/routes/settings.ts';
import { api, unwrap } from './api.ts';
import { dismissFailures, notifyFailure, type Offer } from './components/notify.tsx';

declare module '@tanstack/react-query' {
  interface Register {
    /** The title of the notification that a failure raises, and a button to put in it. */
    mutationMeta: { failure: string; remedy?: Offer };
  }
}

// By default a reply waits for a timer, and so may miss a frame.
notifyManager.setScheduler(queueMicrotask);

/**
 * The engine is on this machine, so being offline holds nothing up. A request may solve or spend, so
 * none is repeated unasked. Other processes share the data, so no reply outlives the screens that show it.
 */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, gcTime: 0 },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    // Beside the outcome of this try, an earlier failure would pass for it.
    onMutate: dismissFailures,
    onError: (error, _input, _result, { meta }) =>
      notifyFailure(meta?.failure ?? 'It did not work', error, meta?.remedy),
    onSuccess: refreshLibrary,
  }),
});

/** Asks again for whatever the screen shows of the saved campaigns, the bin and the studies. */
export function refreshLibrary(): void {
  void queryClient.invalidateQueries({ queryKey: ['library'] });
}

export const campaignsQuery = queryOptions({
  queryKey: ['library', 'campaigns'],
  queryFn: () => unwrap(api.campaigns.$get()),
});
export const examplesQuery = queryOptions({
  queryKey: ['examples'],
  queryFn: () => unwrap(api.examples.$get()),
});
export const xfoilQuery = queryOptions({ queryKey: ['xfoil'], queryFn: () => unwrap(api.xfoil.$get()) });
export const setupQuery = queryOptions({ queryKey: ['setup'], queryFn: () => unwrap(api.settings.$get()) });

/** Shows the settings as the engine has saved them, and tries the connection to Claude again. */
export function showSetup(setup: Setup): void {
  queryClient.setQueryData(setupQuery.queryKey, setup);
  if (setup.keySource) void queryClient.resetQueries({ queryKey: ['models'] });
}
