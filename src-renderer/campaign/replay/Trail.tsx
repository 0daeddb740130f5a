import { UnstyledButton } from '@mantine/core';
import { upperFirst } from 'es-toolkit';
import { type JSX, memo } from 'react';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import type { Round } from '../../../src-shared/campaign/state.ts';
import { describeDecision, describeRegion } from '../../../src-shared/campaign/trail.ts';
import { useSpace } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { Block } from '../review/Block.tsx';
import classes from './Trail.module.css';

const MOST_LISTED = 12;

const RoundItem = memo(function RoundItem({ round }: { round: Round }): JSX.Element {
  const space = useSpace();
  const seek = useCampaign((campaign) => campaign.seek);
  const { hypothesis, region } = beliefOf(round);
  return (
    <li>
      <UnstyledButton onClick={() => seek(round.review?.seq ?? null)}>
        <span>{round.iteration}</span>
        <span>{upperFirst(describeDecision(round))}</span>
        <span>{hypothesis || describeRegion(space, region)}</span>
      </UnstyledButton>
    </li>
  );
});

/** The decisions that led to the step on screen, newest first. Each opens its own step. */
export function Trail(): JSX.Element | null {
  const rounds = useCampaign(({ shown }) => shown.rounds);
  const decided = rounds.filter(({ answer }) => answer);
  if (decided.length === 0) return null;
  return (
    <Block title="Trail" note={decided.length > MOST_LISTED && `the last ${MOST_LISTED} decisions`}>
      <ol className={classes.trail}>
        {decided
          .slice(-MOST_LISTED)
          .reverse()
          .map((round) => (
            <RoundItem key={round.iteration} round={round} />
          ))}
      </ol>
    </Block>
  );
}
