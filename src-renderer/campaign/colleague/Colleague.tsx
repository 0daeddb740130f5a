import { Loader } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import type { Conclusion, Deliberation } from '../../../src-shared/campaign/deliberation.ts';
import type { Pause } from '../../../src-shared/campaign/events.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, InlineButton, QuietButton, SettingsLink } from '../../components/controls.tsx';
import { Concluded, type ConclusionActions } from '../../open-campaign/deliberation/Concluded.tsx';
import prose from '../../open-campaign/deliberation/Deliberation.module.css';
import { Turns } from '../../open-campaign/deliberation/Turns.tsx';
import { describeRecord, describeUse, ENDINGS } from '../../open-campaign/deliberation/words.ts';
import { useParam } from '../../open-campaign/derived.ts';
import { answerable, changeDraft } from '../../open-campaign/draft.ts';
import { CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { useCampaign, useCampaignStore } from '../../open-campaign/store.ts';
import { useStop } from '../../open-campaign/use-stop.ts';
import { Block, Notice } from '../review/Block.tsx';
import { TestButton } from '../review/Claims.tsx';
import { ClaudeWait } from '../status/ClaudeWait.tsx';
import classes from './Colleague.module.css';
import { haltOf, isThinking } from './standing.ts';
import { useFollowing } from './use-following.ts';

/** Has Claude go on where it left off, or else begin. */
function useAsk(): UseMutationResult<unknown, Error, void> {
  const param = useParam();
  return useMutation({
    meta: { failure: 'Claude was not asked' },
    mutationFn: () => unwrap(campaignApi.deliberation.$post({ param })),
  });
}

/** Asking costs money, so it is offered here and never in the place that Stop has just left. */
function Record(): JSX.Element {
  const shown = useCampaign((campaign) => campaign.shown);
  const mayAsk = useCampaign((campaign) => answerable(campaign) !== null && !haltOf(campaign));
  const ask = useAsk();
  const hasLooked = shown.deliberations.length > 0;
  return (
    <Hint>
      {hasLooked ? describeRecord(shown) : 'Claude has not looked at this campaign yet.'}{' '}
      {mayAsk && (
        <InlineButton onClick={() => ask.mutate()}>
          {hasLooked ? 'Ask it to look again' : 'Ask it to look'}
        </InlineButton>
      )}
    </Hint>
  );
}

function StatedConclusion(props: { deliberation: Deliberation; conclusion: Conclusion }): JSX.Element {
  const store = useCampaignStore();
  const isAtReview = useCampaign((campaign) => answerable(campaign) !== null);
  const { region } = props.conclusion;
  const actions: ConclusionActions = {
    claim: (claim) => <TestButton claim={claim} />,
    region: <InlineButton onClick={() => changeDraft(store, { region })}>Make it mine</InlineButton>,
  };
  return <Concluded {...props} actions={isAtReview ? actions : undefined} />;
}

/** The last conclusion stays at hand while Claude works on the next. */
function Earlier(): JSX.Element | null {
  const earlier = useCampaign(({ shown }) =>
    shown.deliberations.slice(0, -1).findLast((each) => each.conclusion),
  );
  if (!earlier?.conclusion) return null;
  return (
    <details className={classes.earlier}>
      <summary>What it concluded at iteration {earlier.iteration}</summary>
      <StatedConclusion deliberation={earlier} conclusion={earlier.conclusion} />
    </details>
  );
}

function Work({ deliberation }: { deliberation?: Deliberation }): JSX.Element {
  const streamed = useCampaign(({ cursor, thinking }) => (cursor === null ? thinking : null));
  const halt = useCampaign(haltOf);
  const following = useFollowing([streamed, deliberation, halt]);
  const { turns = [], ended, conclusion } = deliberation ?? {};
  // A finished turn reaches the log a moment before its text stops streaming.
  const text = streamed === turns.at(-1)?.text ? '' : streamed;
  const doing = deliberation && !ended ? 'Claude is thinking' : 'Gathering what Claude is to see';
  return (
    <div className={`${prose.flow} ${classes.scroller}`} {...following}>
      <Earlier />
      {deliberation && <Turns seq={deliberation.seq} turns={turns} />}
      {deliberation && conclusion && <StatedConclusion deliberation={deliberation} conclusion={conclusion} />}
      {ended && ended.how !== 'concluded' && <p>{ENDINGS[ended.how]}</p>}
      {text && <p className={prose.said}>{text}</p>}
      {streamed === null ? (
        <Record />
      ) : (
        <>
          <Hint role="status">{doing}…</Hint>
          <ClaudeWait />
        </>
      )}
    </div>
  );
}

function Halt({ halt: { cause, message } }: { halt: Pause }): JSX.Element {
  const isLive = useCampaign(({ cursor }) => cursor === null);
  if (cause === 'stopped') return <Hint role="status">Claude is stopped. Its turns so far are kept.</Hint>;
  return (
    <Notice>
      {message}{' '}
      {isLive && (
        <>
          {cause === 'spending-cap' && (
            <InlineButton onClick={CHANGE_ADVISOR.run}>Raise the cap…</InlineButton>
          )}
          {cause === 'advisor' && (
            <>
              <SettingsLink>Open Settings</SettingsLink> or{' '}
              <InlineButton onClick={CHANGE_ADVISOR.run}>change the model</InlineButton>. The options stand
              without Claude.
            </>
          )}
        </>
      )}
    </Notice>
  );
}

/** One button, so that the focus stays on it as Claude stops and goes on. */
function Control(): JSX.Element | null {
  const thinks = useCampaign(isThinking);
  const halt = useCampaign(haltOf);
  const stop = useStop('Claude was not stopped');
  const ask = useAsk();
  if (!thinks && !halt) return null;
  const goOn = halt?.cause === 'stopped' ? 'Go on' : 'Try again';
  return (
    <QuietButton variant="default" miw={72} onClick={() => (thinks ? stop : ask).mutate()}>
      {thinks ? 'Stop' : goOn}
    </QuietButton>
  );
}

/** Beside the tab's title, for an expert who is on another tab. */
export function ColleagueMark(): JSX.Element {
  const thinks = useCampaign(isThinking);
  const failed = useCampaign((campaign) => (haltOf(campaign)?.cause ?? 'stopped') !== 'stopped');
  return (
    <span className={classes.mark} aria-hidden>
      {thinks && <Loader size={11} color="var(--fw-accent)" />}
      {failed && <IconAlertTriangle size={12} color="var(--fw-failed)" />}
    </span>
  );
}

/** Claude's latest work on a free form, as it happens. Away from a review, the campaign's own controls govern it. */
export function Colleague(): JSX.Element | null {
  const deliberation = useCampaign(({ shown }) => shown.deliberations.at(-1));
  const isAtReview = useCampaign((campaign) => answerable(campaign) !== null);
  const isReplayed = useCampaign(({ cursor }) => cursor !== null);
  const thinks = useCampaign(isThinking);
  const halt = useCampaign(haltOf);
  const isRunning = useCampaign(({ running }) => running !== null);
  if (!deliberation && !thinks && !isAtReview) return null;
  return (
    <Block
      title="Claude"
      note={deliberation && describeUse(deliberation)}
      actions={(isAtReview || (thinks && !isRunning)) && <Control />}
    >
      <Work key={deliberation?.seq} deliberation={deliberation} />
      {halt && (isAtReview || isReplayed) && <Halt halt={halt} />}
    </Block>
  );
}
