import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { sortBy } from 'es-toolkit';
import type { JSX } from 'react';
import { proposalAfter } from '../../../src-shared/brief-change/difference.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, InlineButton, SettingsLink } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { ProposalCard } from '../../open-campaign/proposals/ProposalCard.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { useStop } from '../../open-campaign/use-stop.ts';
import { setupQuery } from '../../queries.ts';
import shared from '../workbench.module.css';
import { Composer } from './Composer.tsx';
import { ContextDialog } from './ContextDialog.tsx';
import { Byline, Entries } from './Entries.tsx';

function Exchange(exchange: CampaignState['questions'][number]): JSX.Element {
  const proposal = useCampaign(({ shown }) => proposalAfter(exchange, shown.proposals));
  return (
    <>
      <Text className={shared.prose} size="sm" fw={600}>
        {exchange.question}
      </Text>
      <p className={shared.prose}>{exchange.answer}</p>
      {proposal && <ProposalCard proposal={proposal} withoutReason />}
      <Byline at={exchange.at}>
        <Hint>Claude's words, unchecked</Hint>
      </Byline>
    </>
  );
}

export function Questions(): JSX.Element {
  const param = useParam();
  const questions = useCampaign(({ shown }) => shown.questions);
  const unasked = useCampaign(({ shown }) => shown.proposals).filter(({ words }) => words === null);
  const entries = sortBy([...questions, ...unasked], ['seq']);
  const { data: setup } = useQuery(setupQuery);
  // Stopping ends all of a campaign's work, so it is offered here only when there is no other.
  const idle = useCampaign(({ running }) => running === null);
  const stop = useStop('The question was not stopped');
  const keyless = setup?.keySource === null;
  const remark = (busy: boolean): JSX.Element => (
    <Hint mr="auto" role="status">
      {keyless ? (
        <SettingsLink>Add a key in Settings</SettingsLink>
      ) : busy ? (
        <>
          Claude is reading the campaign…{' '}
          {idle && <InlineButton onClick={() => stop.mutate()}>Stop</InlineButton>}
        </>
      ) : (
        <>
          Each question is a paid call.{' '}
          <InlineButton onClick={CHANGE_ADVISOR.run}>Model and cap…</InlineButton>
        </>
      )}
    </Hint>
  );
  return (
    <Panel title="Ask Claude" actions={<ContextDialog />} flush>
      <Composer
        label="Question"
        placeholder="Ask about the designs, or say what the section must do"
        verb="Ask"
        meta={{ failure: 'Claude did not answer', remedy: CHANGE_ADVISOR }}
        obstacle={keyless ? 'Asking needs an Anthropic API key.' : undefined}
        extra={remark}
        onSend={(text) => unwrap(campaignApi.questions.$post({ param, json: { text } }))}
      >
        <Entries items={entries} empty="Questions, their answers and proposed changes are logged here.">
          {(entry) => ('question' in entry ? <Exchange {...entry} /> : <ProposalCard proposal={entry} />)}
        </Entries>
      </Composer>
    </Panel>
  );
}
