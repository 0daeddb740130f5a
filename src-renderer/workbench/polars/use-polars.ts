import { noop } from 'es-toolkit';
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

function paramOf({ campaign, subject }: PolarSource): { id: string; subject: string } {
  return { id: campaign, subject: String(subject) };
}

/** The desktop window does not tell the engine that a request was dropped, so a stop is a request of its own. */
async function solvePolars(source: PolarSource, signal: AbortSignal): Promise<Polar[]> {
  const request = { param: paramOf(source), query: { ticket: crypto.randomUUID() } };
  // An engine that does not answer is solving nothing.
  const stop = (): void => void route.stop.$post(request).catch(noop);
  signal.addEventListener('abort', stop);
  try {
    return (await unwrap(route.$post(request, { init: { signal } }))).polars;
  } finally {
    signal.removeEventListener('abort', stop);
  }
}

/** Reads stored polars. The missing ones are solved on `solve()`, or at once with `unasked`. */
export function usePolars(sources: PolarSource[], unasked = false): Polars {
  const key = sources.map(keyOf).join();
  const [known, setKnown] = useState<Record<string, Polar[] | null>>({});
  const [wish, setWish] = useState({ key: '', solve: false });
  const maySolve = wish.key === key ? wish.solve : unasked;

  async function load(source: PolarSource, signal: AbortSignal): Promise<void> {
    if (known[keyOf(source)]) return;
    const keep = (polars: Polar[] | null): void => setKnown((last) => ({ ...last, [keyOf(source)]: polars }));
    const { polars } = await unwrap(route.$get({ param: paramOf(source) }, { init: { signal } }));
    keep(polars);
    if (!polars && maySolve) keep(await solvePolars(source, signal));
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
