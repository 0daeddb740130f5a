import { Text } from '@mantine/core';
import { useDidUpdate, useMediaQuery } from '@mantine/hooks';
import type { JSX } from 'react';
import { isColleague } from '../../../src-shared/campaign/colleague.ts';
import { Tabbed } from '../../components/Tabbed.tsx';
import { editOf, type ReviewedRound } from '../../open-campaign/draft.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { BriefPanel } from '../brief/BriefPanel.tsx';
import { Colleague, ColleagueMark } from '../colleague/Colleague.tsx';
import { Block } from './Block.tsx';
import { Hypothesis } from './Hypothesis.tsx';
import { hasOptions } from './Options.tsx';
import { RegionEditor } from './RegionEditor.tsx';

/** Too low for the hypothesis, the region and the options to be read at once. */
const LOW_WINDOW = '(max-height: 819px)';

/** The tab in front, which outlasts a review. */
export interface Front {
  shown: string;
  onShow: (title: string) => void;
}

function NoHypothesis(): JSX.Element {
  return (
    <Block title="No hypothesis">
      <Text size="sm" c="dimmed">
        The gp-only strategy has no advisor. You can still narrow the region or pick the design.
      </Text>
    </Block>
  );
}

/** What the expert reads and edits at a review. Above the options, they take turns where room is short. */
export function Steering({ round, ...front }: Front & { round: ReviewedRound }): JSX.Element {
  const isLow = useMediaQuery(LOW_WINDOW, undefined, { getInitialValueInEffect: false });
  const withClaude = useCampaign(({ live }) => isColleague(live));
  const takeTurns = useCampaign(({ live }) => withClaude || (isLow && hasOptions(live)));
  const region = useCampaign((campaign) => editOf(campaign).region);
  // The region is also edited on the landscape and from words, and its warnings must be seen.
  useDidUpdate(() => {
    if (region) front.onShow('Region');
  }, [region]);
  const hypothesis = round.advice ? <Hypothesis advice={round.advice} /> : <NoHypothesis />;
  const bounds = { Region: <RegionEditor round={round} />, 'Brief and limits': <BriefPanel /> };
  const tabs = { ...(withClaude && { Claude: <Colleague /> }), Hypothesis: hypothesis, ...bounds };
  if (takeTurns)
    return <Tabbed above label="The review" tabs={tabs} marks={{ Claude: <ColleagueMark /> }} {...front} />;
  return (
    <>
      {hypothesis}
      <Tabbed label="What binds the search" tabs={bounds} />
    </>
  );
}
