import { Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useMemo } from 'react';
import { differenceOf, proposalTitle } from '../../../src-shared/brief-change/difference.ts';
import { leavesNoBest, previewEffect } from '../../../src-shared/campaign/brief-effect.ts';
import { underBrief } from '../../../src-shared/campaign/fold/brief.ts';
import { briefOf, type ProposedChange } from '../../../src-shared/campaign/state.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { ChangeList } from '../../components/ChangeList.tsx';
import { Hint } from '../../components/controls.tsx';
import { useParam } from '../derived.ts';
import { useCampaign } from '../store.ts';
import classes from './Proposals.module.css';

/** `problem` is the brief after it, or null if it cannot be accepted. */
function Decision({ proposal, problem }: { proposal: number; problem: Problem | null }): JSX.Element {
  const param = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const running = useCampaign((campaign) => campaign.running !== null);
  const effect = useMemo(() => {
    if (!problem || running) return null;
    const after = underBrief(live, problem);
    const words = previewEffect(live, after);
    return leavesNoBest(after) ? <span className={classes.warning}>{words}</span> : words;
  }, [live, problem, running]);
  const accept = useMutation({
    meta: { failure: 'The brief was not changed' },
    mutationFn: () =>
      unwrap(
        campaignApi['accept-change'].$post({ param, json: { proposal, from: live.briefs.at(-1)?.seq } }),
      ),
  });
  const refuse = useMutation({
    meta: { failure: 'The change was not refused' },
    mutationFn: () => unwrap(campaignApi['refuse-change'].$post({ param, json: { proposal } })),
  });
  const isSent = [accept, refuse].some(({ isPending, isSuccess }) => isPending || isSuccess);
  return (
    <Group gap={6} wrap="nowrap" align="start" className={classes.decision}>
      {problem && (
        <Button
          size="compact-xs"
          flex="none"
          aria-label="Accept the change"
          disabled={running || isSent}
          onClick={() => accept.mutate()}
        >
          Accept
        </Button>
      )}
      <Button
        size="compact-xs"
        flex="none"
        variant="default"
        aria-label="Refuse the change"
        disabled={isSent}
        onClick={() => refuse.mutate()}
      >
        Refuse
      </Button>
      {problem && <Hint mt={2}>{running ? 'It can be accepted once the campaign waits.' : effect}</Hint>}
    </Group>
  );
}

interface ProposalCardProps {
  proposal: ProposedChange;
  /** Where the reason stands beside it already. */
  withoutReason?: boolean;
}

/** A change to the brief as a difference. Nothing but its Accept applies it. */
export function ProposalCard({ proposal, withoutReason }: ProposalCardProps): JSX.Element {
  const inForce = useCampaign(({ shown }) => briefOf(shown));
  const replaying = useCampaign(({ cursor }) => cursor !== null);
  const { problem, changes, workings, obstacle } = useMemo(
    () => differenceOf(proposal, inForce),
    [proposal, inForce],
  );
  const [title, isOpen] = [proposalTitle(proposal), proposal.accepted === null];
  return (
    <article className={classes.card} aria-label={title} data-answered={!isOpen || undefined}>
      <b>{title}</b>
      {obstacle ? (
        <Text inherit c="dimmed">
          {obstacle}
        </Text>
      ) : (
        <ChangeList changes={changes} />
      )}
      {workings.length > 0 && <Hint>{workings.join('\n')}</Hint>}
      {!withoutReason && <p>{proposal.reason}</p>}
      {isOpen && !replaying && <Decision proposal={proposal.seq} problem={problem} />}
    </article>
  );
}
