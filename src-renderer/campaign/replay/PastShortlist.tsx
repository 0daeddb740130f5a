import { useQuery } from '@tanstack/react-query';
import { isNotNil } from 'es-toolkit';
import { type JSX, useMemo } from 'react';
import { designAsOf } from '../../../src-shared/campaign/history.ts';
import type { Round } from '../../../src-shared/campaign/state.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { Block, Notice } from '../review/Block.tsx';
import { hasOptions, Options } from '../review/Options.tsx';
import { ShortlistTable } from '../review/ShortlistTable.tsx';

/** The shortlist that a round's designs were chosen from. */
export function PastShortlist({ round }: { round: Round }): JSX.Element | null {
  const { id } = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const log = useCampaign((campaign) => campaign.log);
  const source = round.reranked ?? round.review;
  const param = { id, seq: String(source?.seq) };
  const { data, error } = useQuery({
    queryKey: ['shortlist', param],
    queryFn: () => unwrap(campaignApi.shortlists[':seq{[0-9]+}'].$get({ param })),
    enabled: source !== null,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const then = useMemo(() => source && log.stateAt(source.seq), [log, source]);
  const shortlist = data?.shortlist;
  if (error) return <Notice>{error.message}</Notice>;
  if (!shortlist || !then) return null;
  const List = hasOptions(then) ? Options : ShortlistTable;
  const chosen = round.chosen?.map((index) => designAsOf(then, live, index)).filter(isNotNil) ?? [];
  return (
    <Block title={hasOptions(then) ? 'Options' : 'Shortlist'} note="predicted at the time">
      <List state={then} candidates={shortlist.candidates} marked={chosen} />
    </Block>
  );
}
