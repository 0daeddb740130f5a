import { type QueryFunctionContext, useQueries } from '@tanstack/react-query';
import { useState } from 'react';
import type { Subject } from '../../../src-shared/campaign/events.ts';
import { conditionsOf, evaluationOf } from '../../../src-shared/campaign/subject.ts';
import { maySolveUnasked } from '../../../src-shared/given-up/given-up.ts';
import type { PointLayers } from '../../../src-shared/layer/layer.ts';
import { layersIn } from '../../../src-shared/layer/stored.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { useCampaign } from '../store.ts';

export interface Layers {
  /** For each subject, those of each operating point; null where they are not known. */
  found: (PointLayers | null)[][];
  isBusy: boolean;
  error: string | null;
  /** Solves those that are missing. Null in replay, which solves nothing. */
  solve: (() => void) | null;
}

const route = campaignApi.layers[':subject'];

/** Reads stored boundary layers, and solves the missing ones while the campaign's own XFOIL is idle. */
export function useLayers(subjects: Subject[]): Layers {
  const id = useCampaign((campaign) => campaign.id);
  const shown = useCampaign((campaign) => campaign.shown);
  const live = useCampaign((campaign) => campaign.live);
  const isLive = useCampaign(({ cursor }) => cursor === null);
  const isIdle = useCampaign(({ running }) => running === null);
  const [asked, setAsked] = useState<Subject[]>([]);
  const solved = subjects.filter((subject) => evaluationOf(shown, subject));
  const paramOf = (subject: Subject) => ({ id, subject: String(subject) });
  const keyOf = (subject: Subject) => ['layers', paramOf(subject), conditionsOf(shown, subject)];
  const stored = useQueries({
    queries: solved.map((subject) => ({
      queryKey: keyOf(subject),
      queryFn: () => unwrap(route.$get({ param: paramOf(subject) })),
    })),
  });
  const filed = subjects.map((subject) => stored[solved.indexOf(subject)]?.data?.layers);
  const missing = subjects.filter(
    (subject, place) =>
      filed[place] &&
      layersIn(shown, subject, filed[place]).includes(null) &&
      isLive &&
      (asked.includes(subject) || (isIdle && maySolveUnasked(live))),
  );
  // A solve that leaves this list is abandoned, which stops it.
  const solves = useQueries({
    queries: missing.map((subject) => ({
      queryKey: ['solve', ...keyOf(subject)],
      queryFn: async ({ client, signal }: QueryFunctionContext) =>
        client.setQueryData(
          keyOf(subject),
          await unwrap(route.$post({ param: paramOf(subject) }, { init: { signal } })),
        ),
    })),
  });
  const failed = [...stored, ...solves].filter(({ error }) => error);
  const solve = (): void => {
    setAsked(solved);
    for (const { refetch } of failed) void refetch();
  };
  return {
    found: subjects.map((subject, place) => layersIn(shown, subject, filed[place] ?? [])),
    isBusy: [...stored, ...solves].some(({ isFetching }) => isFetching),
    error: failed[0]?.error?.message ?? null,
    solve: isLive ? solve : null,
  };
}
