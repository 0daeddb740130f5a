import { hashKey, type QueryFunctionContext, useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import type { Polar } from '../../../src-shared/flow.ts';
import { campaignApi, unwrap } from '../../api.ts';

export interface PolarSource {
  campaign: string;
  subject: Subject;
  /** See `earlierBriefAt`. */
  seq?: string;
}

export interface Polars {
  /** For each source, a polar for each operating point: null when none is stored, undefined until known. */
  found: (Polar[] | null | undefined)[];
  solving: boolean;
  error: string | null;
  solve(): void;
  stop(): void;
}

const route = campaignApi.polars[':subject'];

/** Reads stored polars. The missing ones are solved on `solve()`, or at once with `unasked`. */
export function usePolars(sources: PolarSource[], unasked = false): Polars {
  const requests = sources.map(({ campaign, subject, seq }) => ({
    param: { id: campaign, subject: String(subject) },
    query: { seq },
  }));
  const key = hashKey(requests);
  const [wish, setWish] = useState({ key: '', solve: false });
  const maySolve = wish.key === key ? wish.solve : unasked;
  const stored = useQueries({
    queries: requests.map((request) => ({
      queryKey: ['polars', request],
      queryFn: () => unwrap(route.$get(request)),
    })),
  });
  const found = stored.map(({ data }) => data?.polars);
  // A solve that leaves this list is abandoned, which stops it.
  const missing = requests.filter((_, place) => maySolve && found[place] === null);
  const solves = useQueries({
    queries: missing.map((request) => ({
      queryKey: ['polar solve', request],
      queryFn: async ({ client, signal }: QueryFunctionContext) =>
        client.setQueryData(['polars', request], await unwrap(route.$post(request, { init: { signal } }))),
    })),
  });
  const failed = [...stored, ...solves].filter(({ error }) => error);
  return {
    found,
    solving: solves.some(({ isFetching }) => isFetching),
    error: failed[0]?.error?.message ?? null,
    solve() {
      setWish({ key, solve: true });
      for (const { refetch } of failed) void refetch();
    },
    stop: () => setWish({ key, solve: false }),
  };
}
