import { Box } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { isEqual, upperFirst } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { basisOf, type Price, pricesIn } from '../../../src-shared/prices/price.ts';
import {
  describePrice,
  hasLimitsToPrice,
  priceInWords,
  whyNoPrices,
} from '../../../src-shared/prices/words.ts';
import { type LimitLine, limitLines } from '../../../src-shared/problem/brief-lines.ts';
import { isSamePlace } from '../../../src-shared/problem/with-limit.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, InlineButton } from '../../components/controls.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { type Campaign, useCampaign } from '../../open-campaign/store.ts';

/** A review's prices are logged a few events after it opens, where replay stops. */
const LOOK_AHEAD = 4;

function pricesShown({ shown, log }: Campaign): Price[] | null {
  const later = log.entries.slice(shown.seq, shown.seq + LOOK_AHEAD);
  const priced = later.find(({ event }) => event.type === 'limits-priced');
  const isOfShown = priced && isEqual(basisOf(log.stateAt(priced.seq)), basisOf(shown));
  return isOfShown && priced.event.type === 'limits-priced' ? priced.event.prices : pricesIn(shown);
}

function isPriceOf({ place }: LimitLine, price: Price): boolean {
  return !price.locked && isSamePlace(place, price);
}

/** Under its limit in the brief. */
export function LimitPrice({ line }: { line: LimitLine }): string | null {
  const problem = useCampaign(({ shown }) => shown.problem);
  const price = useCampaign(pricesShown)?.find((each) => isPriceOf(line, each));
  return price ? upperFirst(priceInWords(problem, price)) : null;
}

/** A review has its limits priced beside it, once it is open. The prices come as an event. */
function Pricing(): JSX.Element | null {
  const param = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const isIdle = useCampaign(({ running }) => running === null);
  const basis = JSON.stringify(basisOf(live));
  const [asked, ask] = useState<string>();
  const pricing = useQuery({
    queryKey: ['prices', param, basis],
    queryFn: () => unwrap(campaignApi.prices.$post({ param })),
    enabled: isIdle && (asked === basis || nextStep(live) === 'review'),
  });
  if (!isIdle) return null;
  if (pricing.isFetching || pricing.data?.prices) return <Hint role="status">Pricing the limits…</Hint>;
  return (
    <Hint>
      {pricing.error?.message}{' '}
      <InlineButton type="button" onClick={() => (pricing.isFetched ? void pricing.refetch() : ask(basis))}>
        Price the limits
      </InlineButton>
    </Hint>
  );
}

/** The prices of limits that have no line in the brief, such as the lock's, and what all prices are. */
export function OtherPrices(): JSX.Element | null {
  const shown = useCampaign((campaign) => campaign.shown);
  const isLive = useCampaign(({ cursor }) => cursor === null);
  const prices = useCampaign(pricesShown);
  if (!prices) {
    if (!isLive || !hasLimitsToPrice(shown)) return null;
    const why = whyNoPrices(shown);
    return why ? <Hint mt={4}>{why}</Hint> : <Pricing />;
  }
  const lines = limitLines(shown.problem);
  const others = prices.filter((price) => !lines.some((line) => isPriceOf(line, price)));
  return (
    <Box mt={4}>
      {others.map((price) => (
        <Hint key={price.label} c="predicted" fs="italic">
          {describePrice(shown.problem, price)}
        </Hint>
      ))}
      {prices.length > 0 && <Hint>Prices are predicted, one limit at a time. Trade-off confirms them.</Hint>}
    </Box>
  );
}
