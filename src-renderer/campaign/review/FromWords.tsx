import { Group } from '@mantine/core';
import { useIsMutating, useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { proposalAfter } from '../../../src-shared/brief-change/difference.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, QuietButton } from '../../components/controls.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { answerable, changeDraft } from '../../open-campaign/draft.ts';
import { CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { useStop } from '../../open-campaign/use-stop.ts';

interface ReadButtonProps {
  into: string;
  disabled: boolean;
  read: () => Promise<unknown>;
}

/** It stops the call that it began. */
function ReadButton({ into, disabled, read }: ReadButtonProps): JSX.Element {
  const stop = useStop('Claude was not stopped');
  const mutationKey = ['text into', into, useParam()];
  const busy = useIsMutating({ mutationKey }) > 0;
  const reading = useMutation({
    mutationKey,
    meta: { failure: `The text was not turned into ${into}`, remedy: CHANGE_ADVISOR },
    mutationFn: read,
  });
  return (
    <QuietButton
      variant="light"
      disabled={disabled && !busy}
      onClick={() => (busy ? stop : reading).mutate()}
    >
      {busy ? 'Claude is reading your text… Stop' : `Turn my text into ${into}`}
    </QuietButton>
  );
}

interface FromWordsProps {
  /** The whole of the edited hypothesis. */
  text: string;
  /** The sentences of it that the expert added or changed. */
  words: string;
}

/** A region is for this review alone. Limits come back as a proposal, as they do from a question. */
export function FromWords({ text, words }: FromWordsProps): JSX.Element {
  const param = useParam();
  const store = useCampaignStore();
  const answer = useCampaign(({ live: { questions, proposals } }) => {
    const asked = questions.at(-1);
    return asked?.question === words && !proposalAfter(asked, proposals) && asked.answer;
  });
  async function toRegion(): Promise<void> {
    const asked = answerable(store.getState())?.review.seq;
    const { region } = await unwrap(campaignApi['region-from-text'].$post({ param, json: { text } }));
    if (answerable(store.getState())?.review.seq === asked) changeDraft(store, { region });
  }
  const toLimits = (): Promise<unknown> =>
    unwrap(campaignApi.questions.$post({ param, json: { text: words } }));
  return (
    <>
      <Group gap={6}>
        <ReadButton into="limits" disabled={words === ''} read={toLimits} />
        <ReadButton into="a region" disabled={text.trim() === ''} read={toRegion} />
      </Group>
      {answer && <Hint role="status">No change to the brief. {answer}</Hint>}
    </>
  );
}
