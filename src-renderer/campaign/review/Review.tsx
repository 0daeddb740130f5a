import { Button, Group, Text } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { isColleague } from '../../../src-shared/campaign/colleague.ts';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import { describeOutside } from '../../../src-shared/campaign/trail.ts';
import { formatCount } from '../../../src-shared/format.ts';
import { changesBetween, inWords } from '../../../src-shared/problem/name-change.ts';
import { onAxesOf } from '../../../src-shared/problem/region.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, InlineButton, QuietButton } from '../../components/controls.tsx';
import { draftBrief } from '../../open-campaign/brief-draft.ts';
import { useParam, useSpace } from '../../open-campaign/derived.ts';
import { answerable, changeDraft, editOf, sendDraft, setDraft } from '../../open-campaign/draft.ts';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { Blocks, Notice } from './Block.tsx';
import { CountButton } from './CountButton.tsx';
import { regionFault, useLiveShortlist, useNextDesign } from './live-shortlist.tsx';
import { hasOptions } from './Options.tsx';
import { Shortlist } from './Shortlist.tsx';
import { Spent } from './Spent.tsx';
import { type Front, Steering } from './Steering.tsx';

/** An edit whose review closed without it, because another window answered first or a result changed. */
function OvertakenDraft({ review }: { review: number }): JSX.Element | null {
  const store = useCampaignStore();
  const overtaken = useCampaign(({ draft }) =>
    draft && draft.review !== review && !draft.sent && !draft.starts ? draft : null,
  );
  const answered = useCampaign(({ live }) =>
    live.rounds.some((round) => round.review?.seq === overtaken?.review),
  );
  const space = useSpace();
  if (!overtaken || Object.keys(overtaken.edit).length === 0) return null;
  const { region } = overtaken.edit;
  return (
    <Notice>
      {answered
        ? 'The review that you were editing was answered elsewhere, without your edit.'
        : 'The results or the brief changed, so this review was prepared anew. Your edit is kept.'}{' '}
      <InlineButton
        onClick={() => changeDraft(store, { ...overtaken.edit, region: region && onAxesOf(space, region) })}
      >
        Apply it here
      </InlineButton>
      {' or '}
      <InlineButton onClick={() => setDraft(store, null)}>discard it</InlineButton>.
    </Notice>
  );
}

function Answer({ review }: { review: number }): JSX.Element {
  const store = useCampaignStore();
  const param = useParam();
  const space = useSpace();
  const next = useNextDesign();
  const picked = useCampaign((campaign) => editOf(campaign).design !== undefined);
  const { shortlist, previewed } = useLiveShortlist();
  const best = useCampaign(({ live }) =>
    hasOptions(live) ? (bestOrNearest(live)?.design ?? space.home) : null,
  );
  const name =
    next && (best ? inWords(changesBetween(space, best, next), { figures: false }) : space.label(next));
  const rescored = useCampaign(
    (campaign) =>
      campaign.live.method.advisor === 'claude' &&
      !isColleague(campaign.live) &&
      (previewed || editOf(campaign).hypothesis !== undefined),
  );
  const isDrafting = useCampaign((campaign) => draftBrief(campaign) !== null);
  const outside = useCampaign((campaign) => {
    const round = answerable(campaign);
    return round && describeOutside(space, round, editOf(campaign));
  });
  const blocked = useCampaign(regionFault) !== null || next === null || isDrafting;
  const batch = useCampaign(({ live }) => Math.min(live.method.batchSize, live.remaining));
  const left = useCampaign(({ live }) => Math.ceil(live.remaining / live.method.batchSize));
  const answer = useMutation({
    meta: { failure: 'The review was not answered' },
    mutationFn: (iterations: number) => {
      const json = { review, edit: editOf(store.getState()), unattended: iterations - 1 };
      return sendDraft(store, () => unwrap(campaignApi.answer.$post({ param, json })));
    },
  });
  function acceptByKey({ repeat, target }: KeyboardEvent): void {
    const inDialog = target instanceof Element && target.closest('[role=dialog]');
    if (!repeat && !inDialog && !blocked && !answer.isPending) answer.mutate(1);
  }
  useHotkeys([['mod+Enter', acceptByKey]], []);
  return (
    <>
      {shortlist?.isSpent && <Spent review={review} />}
      {outside && <Notice>{outside}</Notice>}
      {isDrafting && <Hint>Apply or discard your change to the brief first.</Hint>}
      <Group gap={6} wrap="nowrap" h={22}>
        <Text size="xs" truncate flex={1}>
          <Text span inherit c="dimmed">
            {picked ? 'Your pick: ' : rescored ? 'Likely next: ' : 'Next: '}
          </Text>
          {name ?? 'nothing to evaluate'}
          {next && batch > 1 && `, and ${batch - 1} more`}
        </Text>
        {picked && (
          <QuietButton onClick={() => changeDraft(store, { design: undefined })}>
            Let the optimizer pick
          </QuietButton>
        )}
      </Group>
      <Group gap="xs" wrap="nowrap">
        <Button
          flex={1}
          disabled={blocked}
          loading={answer.isPending}
          title="Ctrl+Enter or ⌘Enter"
          onClick={() => answer.mutate(1)}
        >
          Accept and evaluate
        </Button>
        <CountButton
          variant="default"
          disabled={blocked || answer.isPending}
          question="Iterations to run unattended"
          hint={`Counting this one; ${formatCount(left)} left. You can stop at any moment.`}
          initial={left}
          max={left}
          confirm="Run"
          onConfirm={answer.mutate}
        >
          Run on…
        </CountButton>
      </Group>
    </>
  );
}

/** The review gate: the advice, the evidence on it, and the expert's answer. */
export function Review(front: Front): JSX.Element | null {
  const round = useCampaign(answerable);
  const isShort = useCampaign(({ live }) => hasOptions(live));
  if (!round) return null;
  const shortlist = <Shortlist round={round} />;
  const { seq } = round.review;
  return (
    <Blocks key={seq} pinned={isShort && shortlist} footer={<Answer review={seq} />}>
      <OvertakenDraft review={seq} />
      <Steering round={round} {...front} />
      {!isShort && shortlist}
    </Blocks>
  );
}
