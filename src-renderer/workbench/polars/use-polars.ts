import { useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import type { Polar } from '../../../src-shared/flow.ts';
import { campaignApi, unwrap, useLoad } from '../../api.ts';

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
const keyOf = ({ campaign, subject }: PolarSource): string => `${campaign}/${subject}`;

/** Reads stored polars. The missing ones are solved on `solve()`, or at once with `unasked`. */
export function usePolars(sources: PolarSource[], unasked = false): Polars {
  const key = sources.map(keyOf).join();
  const [known, setKnown] = useState<Record<string, Polar[] | null>>({});
  const [wish, setWish] = useState({ key: '', solve: false });
  const maySolve = wish.key === key ? wish.solve : unasked;

  async function load(source: PolarSource, signal: AbortSignal): Promise<void> {
    if (known[keyOf(source)]) return;
    const request = [
      { param: { id: source.campaign, subject: String(source.subject) } },
      { init: { signal } },
    ] as const;
    const keep = (polars: Polar[] | null): void => setKnown((last) => ({ ...last, [keyOf(source)]: polars }));
    const { polars } = await unwrap(route.$get(...request));
    keep(polars);
    if (!polars && maySolve) keep((await unwrap(route.$post(...request))).polars);
  }
  const { loading, error, reload } = useLoad(
    (signal) => Promise.all(sources.map((source) => load(source, signal))),
    [key, maySolve],
  );
  const found = sources.map((source) => known[keyOf(source)]);
  return {
    found,
    solving: loading && maySolve && found.includes(null),
    error: loading ? null : error,
    solve() {
      setWish({ key, solve: true });
      reload();
    },
    stop: () => setWish({ key, solve: false }),
  };
}
