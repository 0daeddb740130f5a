import { Button, Stack, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { type JSX, useMemo, useState } from 'react';
import { describeEffect, designsAfterChange } from '../../../src-shared/campaign/brief-effect.ts';
import { underBrief } from '../../../src-shared/campaign/fold/brief.ts';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { briefOf } from '../../../src-shared/campaign/state.ts';
import { formatList, inSentence, sentences } from '../../../src-shared/format.ts';
import {
  type GivenUp as Findings,
  givenUpIn,
  type Loss,
  maySolveUnasked,
} from '../../../src-shared/given-up/given-up.ts';
import { canKeep, keeping } from '../../../src-shared/given-up/keeping.ts';
import { describeCheck, lossFigures, lossTitle, PROBED } from '../../../src-shared/given-up/words.ts';
import { changeInWords, describeChange } from '../../../src-shared/problem/describe-change.ts';
import { evaluatorOf } from '../../../src-shared/problem/evaluators.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, InlineButton } from '../../components/controls.tsx';
import { notifyDone } from '../../components/notify.tsx';
import { useParam } from '../derived.ts';
import { useCampaign } from '../store.ts';
import classes from './Flow.module.css';

/** What the best on screen gave up, or null where there is no best or no baseline. */
export function useGivenUp(): Findings | null {
  const shown = useCampaign((campaign) => campaign.shown);
  return useMemo(() => givenUpIn(shown), [shown]);
}

interface Checking {
  isUnderWay: boolean;
  error?: string;
  /** Where the check is still to be asked for. */
  start?: () => void;
}

/** A review has a new best checked at once, beside the review. The result comes as an event. */
function useChecking(givenUp: Findings): Checking {
  const param = useParam();
  const brief = useCampaign(({ live }) => live.briefs.length);
  const baseline = useCampaign(({ live }) => live.baseline?.points);
  const isLive = useCampaign(({ cursor }) => cursor === null);
  const isIdle = useCampaign(({ running }) => running === null);
  const isDue = useCampaign(({ live }) => nextStep(live) === 'review' && maySolveUnasked(live));
  const [asked, ask] = useState<number | null>(null);
  const isOpen = isLive && !givenUp.checked;
  const check = useQuery({
    queryKey: ['check', param, givenUp.index, brief, baseline],
    queryFn: () => unwrap(campaignApi.check.$post({ param })),
    enabled: isOpen && (asked === givenUp.index || (isIdle && isDue)),
  });
  if (!isOpen) return { isUnderWay: false };
  return {
    isUnderWay: check.isFetching || check.isSuccess,
    error: check.error?.message,
    start: () => (check.error ? void check.refetch() : ask(givenUp.index)),
  };
}

function KeepButton({ loss }: { loss: Loss }): JSX.Element {
  const param = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const isRunning = useCampaign(({ running }) => running !== null);
  const designs = designsAfterChange(live);
  const before = briefOf(live);
  const problem = keeping(before, loss);
  const change = sentences(
    ...describeChange(before, problem).map(changeInWords),
    !evaluatorOf(problem).cheap && describeEffect(live, underBrief(live, problem)),
    designs > 0 && `The budget grows by ${designs} designs`,
  );
  const keep = useMutation({
    mutationFn: () =>
      unwrap(campaignApi.brief.$post({ param, json: { problem, designs, from: live.briefs.at(-1)?.seq } })),
    onSuccess: () => notifyDone(change),
    meta: { failure: 'The brief was not changed' },
  });
  return (
    <Button
      size="compact-xs"
      variant="default"
      flex="none"
      aria-label={`Keep it: ${inSentence(lossTitle(loss))}`}
      title={`Keeps what the baseline has, by a limit. ${change}`}
      disabled={isRunning}
      loading={keep.isPending}
      onClick={() => keep.mutate()}
    >
      Keep it
    </Button>
  );
}

function LossRow({ loss, isOffered }: { loss: Loss; isOffered: boolean }): JSX.Element {
  return (
    <li>
      <Text size="xs" fw={500} lh={1.3}>
        {lossTitle(loss)}
      </Text>
      <Hint fz={11} lh={1.25}>
        {lossFigures(loss).replaceAll(' %', '\u00a0%')}
      </Hint>
      {isOffered && canKeep(loss) && <KeepButton loss={loss} />}
    </li>
  );
}

function LossList({ givenUp, most }: { givenUp: Findings; most: number }): JSX.Element {
  const isLive = useCampaign(({ cursor }) => cursor === null);
  const { isUnderWay, error, start } = useChecking(givenUp);
  const [isWhole, setWhole] = useState(false);
  const { losses } = givenUp;
  const listed = isWhole ? losses : losses.slice(0, most);
  return (
    <Stack gap={6}>
      {listed.length > 0 && (
        <ul className={classes.losses} aria-label="Losses against the baseline">
          {listed.map((loss) => (
            // The check's losses move the others, so no button is shown until they have come.
            <LossRow key={lossTitle(loss)} loss={loss} isOffered={isLive && !isUnderWay} />
          ))}
        </ul>
      )}
      {losses.length > most && (
        <Hint>
          <InlineButton onClick={() => setWhole(!isWhole)}>
            {isWhole ? 'Show fewer' : `Show ${losses.length - most} more`}
          </InlineButton>
        </Hint>
      )}
      {isUnderWay ? (
        <Hint role="status">Checking {formatList(PROBED)}…</Hint>
      ) : (
        <Hint>
          {describeCheck(givenUp)} {error}{' '}
          {start && <InlineButton onClick={start}>Check with XFOIL</InlineButton>}
        </Hint>
      )}
    </Stack>
  );
}

/** The losses against the baseline, with no heading of its own. It lists the first `most` until asked for all. */
export function GivenUp({ most = 3 }: { most?: number }): JSX.Element | null {
  const givenUp = useGivenUp();
  return givenUp && <LossList givenUp={givenUp} most={most} />;
}
