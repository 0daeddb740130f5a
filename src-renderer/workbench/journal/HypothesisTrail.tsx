import { Anchor, Group, Text } from '@mantine/core';
import { upperFirst } from 'es-toolkit';
import type { JSX } from 'react';
import { beliefOf } from '../../../src-shared/campaign/rounds.ts';
import type { Round } from '../../../src-shared/campaign/state.ts';
import { describeAuthor, describeDecision, describeRegion } from '../../../src-shared/campaign/trail.ts';
import { formatObjective } from '../../../src-shared/format.ts';
import { navigate } from '../../app/location.ts';
import { Hint } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useObjectiveSymbol, useSpace } from '../../open-campaign/derived.ts';
import { DecidedHypothesis } from '../../open-campaign/hypothesis/DecidedHypothesis.tsx';
import { rowOf } from '../../open-campaign/rows.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { Byline, Entries, SubjectLink } from './Entries.tsx';

const TONES = {
  best: 'best',
  feasible: undefined,
  'to confirm': undefined,
  pending: 'dimmed',
  infeasible: 'failed',
  unconfirmed: 'failed',
  incomplete: 'dimmed',
  unchecked: 'dimmed',
  failed: 'failed',
};

function Result({ index }: { index: number }): JSX.Element {
  const state = useCampaign(({ shown }) => shown);
  const symbol = useObjectiveSymbol();
  const { objective, standing } = rowOf(state, index);
  return (
    <span>
      <SubjectLink subject={index} />{' '}
      <Text span inherit c={TONES[standing]}>
        {[
          objective !== null && `${symbol} ${formatObjective(objective)}`,
          standing !== 'feasible' && standing,
        ]
          .filter(Boolean)
          .join(', ')}
      </Text>
    </span>
  );
}

function RoundItem({ round }: { round: Round }): JSX.Element {
  const store = useCampaignStore();
  const space = useSpace();
  const { iteration, advice, answer, review, chosen } = round;
  const [proposed, decided] = [beliefOf(round, {}), beliefOf(round)];
  function replay(seq: number): void {
    const { id, seek } = store.getState();
    seek(seq);
    navigate(`/campaigns/${id}`);
  }
  return (
    <>
      <Byline>
        <Text span inherit fw={600} flex="none">
          Iteration {iteration}
        </Text>
        <Text span inherit c={answer?.by === 'expert' ? 'region' : 'dimmed'}>
          {upperFirst(describeDecision(round))}
        </Text>
        {answer && review && (
          <Anchor component="button" inherit ml="auto" flex="none" onClick={() => replay(review.seq)}>
            Replay this step
          </Anchor>
        )}
      </Byline>
      {(advice || decided.expertHypothesis) && (
        <DecidedHypothesis before={proposed.hypothesis} after={decided.hypothesis} />
      )}
      <Hint>
        {advice ? `Advice: ${describeAuthor(advice)}. ` : ''}
        {decided.expertRegion ? "The expert's region" : 'Region'}: {describeRegion(space, decided.region)}.
      </Hint>
      <Group gap="2px 14px" fz="xs">
        {chosen?.map((index) => (
          <Result key={index} index={index} />
        ))}
      </Group>
    </>
  );
}

export function HypothesisTrail(): JSX.Element {
  const rounds = useCampaign(({ shown }) => shown.rounds);
  return (
    <Panel title="Hypothesis trail" note="the expert's edits are marked" scroll>
      <Entries
        items={rounds}
        empty="The first hypothesis comes once the starting designs have their results."
      >
        {(round) => <RoundItem round={round} />}
      </Entries>
    </Panel>
  );
}
