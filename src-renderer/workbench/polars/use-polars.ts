import { hashKey, type QueryFunctionContext, useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import type { Polar } from '../../../src-shared/flow.ts';
import { campaignApi, unwrap } from '../../api.ts';

export interface PolarSource {
  campaign: string;
  subject: Subject;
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
  const params = sources.map(({ campaign, subject }) => ({ id: campaign, subject: String(subject) }));
  const key = hashKey(params);
  const [wish, setWish] = useState({ key: '', solve: false });
  const maySolve = wish.key === key ? wish.solve : unasked;
  const stored = useQueries({
    queries: params.map((param) => ({
      queryKey: ['polars', param],
      queryFn: () => unwrap(route.$get({ param })),
    })),
  });
  const found = stored.map(({ data }) => data?.polars);
  // A solve that leaves this list is abandoned, which stops it.
  const missing = params.filter((_, place) => maySolve && found[place] === null);
  const solves = useQueries({
    queries: missing.map((param) => ({
      queryKey: ['polar solve', param],
      queryFn: async ({ client, signal }: QueryFunctionContext) =>
        client.setQueryData(['polars', param], await unwrap(route.$post({ param }, { init: { signal } }))),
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
