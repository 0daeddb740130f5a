import type { JSX } from 'react';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { Panel } from '../../components/Panel.tsx';
import { GivenUp, useGivenUp } from '../../open-campaign/flow/GivenUp.tsx';
import { useCampaign } from '../../open-campaign/store.ts';

/** What the best has given up so far. In the end the result says it. */
export function Losses(): JSX.Element | null {
  const isInResult = useCampaign(({ live, cursor }) => cursor === null && nextStep(live) === 'finished');
  const givenUp = useGivenUp();
  if (!givenUp || isInResult) return null;
  return (
    <Panel title="What it gave up" note={`#${givenUp.index + 1}`} scroll>
      <GivenUp />
    </Panel>
  );
}
