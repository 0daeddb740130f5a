import { Text } from '@mantine/core';
import { upperFirst } from 'es-toolkit';
import type { JSX } from 'react';
import { beliefOf, lockAfter } from '../../../src-shared/campaign/rounds.ts';
import { describeAuthor, describeDecision } from '../../../src-shared/campaign/trail.ts';
import { claimsOfRound } from '../../../src-shared/claims/record.ts';
import { ClaimList } from '../../open-campaign/claims/ClaimList.tsx';
import { roundShown } from '../../open-campaign/derived.ts';
import { DecidedHypothesis } from '../../open-campaign/hypothesis/DecidedHypothesis.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { Block } from '../review/Block.tsx';
import { Citations } from '../review/Citations.tsx';
import { RegionChanges } from '../review/RegionChanges.tsx';
import { PastShortlist } from './PastShortlist.tsx';

/** An iteration's advice and what became of it, to read and not to edit. */
export function PastRound({ withShortlist }: { withShortlist?: boolean }): JSX.Element | null {
  const round = useCampaign(roundShown);
  const shown = useCampaign((campaign) => campaign.shown);
  if (!round) return null;
  const { advice, answer, iteration } = round;
  const [proposed, decided] = [beliefOf(round, {}), beliefOf(round)];

  return (
    <>
      {answer && (
        <Block title={`Decision at iteration ${iteration}`}>
          <Text size="sm">{upperFirst(describeDecision(round))}.</Text>
        </Block>
      )}
      {advice && (
        <Block
          title="Hypothesis"
          note={decided.expertHypothesis ? `original: ${describeAuthor(advice)}` : describeAuthor(advice)}
        >
          <DecidedHypothesis before={proposed.hypothesis} after={decided.hypothesis} />
          <ClaimList entries={claimsOfRound(shown, round)} />
          <Citations cites={advice.cites} />
        </Block>
      )}
      {(advice || decided.expertRegion) && (
        <Block title="Region" note={lockAfter(round, answer?.edit ?? {}) && 'locked'}>
          <RegionChanges before={proposed.region} after={decided.region} />
        </Block>
      )}
      {withShortlist && <PastShortlist round={round} />}
    </>
  );
}
