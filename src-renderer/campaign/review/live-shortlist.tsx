import { attempt } from 'es-toolkit';
import { useMemo } from 'react';
import type { Shortlist } from '../../../src-shared/campaign/forecast.ts';
import { designAsOf } from '../../../src-shared/campaign/history.ts';
import { beliefOf, bindingRegion, openRound } from '../../../src-shared/campaign/rounds.ts';
import { withoutTried } from '../../../src-shared/campaign/untried.ts';
import { messageOf } from '../../../src-shared/errors.ts';
import { readTypedNumber } from '../../../src-shared/formats/typed-number.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { axisNamed, checkRegion, type Region } from '../../../src-shared/problem/region.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { previewedBrief } from '../../open-campaign/brief-draft.ts';
import { roundShown, useParam } from '../../open-campaign/derived.ts';
import { answerable, editOf, unreadOf } from '../../open-campaign/draft.ts';
import { type Campaign, useCampaign } from '../../open-campaign/store.ts';
import { usePacedQuery } from '../../open-campaign/use-paced-query.ts';

interface LiveShortlist {
  /** Null outside a review. */
  shortlist: Shortlist | null;
  /** It follows an edit, and so comes from the surrogate alone. */
  previewed: boolean;
  stale: boolean;
  error: string | null;
}

const WHOLE_SPACE: Region = {};

/** The region of the step on screen, with the expert's draft. */
export function regionShown(campaign: Campaign): Region {
  const round = roundShown(campaign);
  const { region } = round
    ? beliefOf(round, round.answer?.edit ?? editOf(campaign))
    : { region: WHOLE_SPACE };
  return Object.keys(region).length > 0 ? region : WHOLE_SPACE;
}

/** What is wrong with the drafted region, as when a bound is half typed. */
export function regionFault(campaign: Campaign): string | null {
  const { region = WHOLE_SPACE } = editOf(campaign);
  const space = designSpace(campaign.live.problem);
  const unread = unreadOf(campaign);
  if (unread) {
    const axis = axisNamed(space, unread.axis);
    return `${axis.label}: ${readTypedNumber(unread.text, axis).fault}`;
  }
  const [fault] = attempt(() => checkRegion(space, region));
  return fault ? messageOf(fault) : null;
}

/** The open review's shortlist, in step with the draft. The panels that show it share one request. */
export function useLiveShortlist(): LiveShortlist {
  const param = useParam();
  const round = useCampaign(answerable);
  const region = useCampaign((campaign) => editOf(campaign).region);
  const lock = useCampaign((campaign) => editOf(campaign).lock);
  const fault = useCampaign(regionFault);
  const reviewed = useCampaign((campaign) => campaign.shortlist);
  const problem = useCampaign(previewedBrief);
  const previewed =
    round !== null && (problem !== undefined || bindingRegion(round, { region, lock }) !== round.lock);
  const json = { review: round?.review.seq ?? 0, edit: { region, lock }, problem };
  const { data, stale, error } = usePacedQuery({
    queryKey: ['preview', param, json],
    queryFn: async () => ({ ...json, shortlist: await unwrap(campaignApi.preview.$post({ param, json })) }),
    enabled: previewed && !fault,
  });
  const preview = previewed && data?.review === json.review ? data.shortlist : null;
  const listed = preview ?? (round && reviewed) ?? null;
  const live = useCampaign((campaign) => campaign.live);
  const shortlist = useMemo(() => listed && withoutTried(live, listed), [live, listed]);
  return { shortlist, previewed, stale: previewed && stale, error: error?.message ?? null };
}

/** What would be evaluated if the expert accepted now. */
export function useNextDesign(): Design | null {
  const picked = useCampaign((campaign) => editOf(campaign).design);
  const { shortlist } = useLiveShortlist();
  return picked ?? shortlist?.candidates[0]?.design ?? null;
}

/** The next design as the plots show it. At a replayed review it is the one that was then chosen. */
export function useShownNext(): Design | null {
  const chosen = useCampaign((campaign) => {
    const index = openRound(campaign.shown) && roundShown(campaign)?.chosen?.[0];
    return typeof index === 'number' ? designAsOf(campaign.shown, campaign.live, index) : null;
  });
  return useNextDesign() ?? chosen;
}
