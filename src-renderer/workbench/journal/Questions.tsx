import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, InlineButton, SettingsLink } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { useStop } from '../../open-campaign/use-stop.ts';
import { setupQuery } from '../../queries.ts';
import shared from '../workbench.module.css';
import { Composer } from './Composer.tsx';
import { ContextDialog } from './ContextDialog.tsx';
import { Byline, Entries } from './Entries.tsx';

export function Questions(): JSX.Element {
  const param = useParam();
  const questions = useCampaign(({ shown }) => shown.questions);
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
        placeholder="Such as: what do the best designs have in common?"
        verb="Ask"
        meta={{ failure: 'Claude did not answer', remedy: CHANGE_ADVISOR }}
        obstacle={keyless ? 'Asking needs an Anthropic API key.' : undefined}
        extra={remark}
        onSend={(text) => unwrap(campaignApi.questions.$post({ param, json: { text } }))}
      >
        <Entries items={questions} empty="Questions and their answers are logged here.">
          {({ at, question, answer }) => (
            <>
              <Text className={shared.prose} size="sm" fw={600}>
                {question}
              </Text>
              <p className={shared.prose}>{answer}</p>
              <Byline at={at}>
                <Hint>Claude's words, unchecked</Hint>
              </Byline>
            </>
          )}
        </Entries>
      </Composer>
    </Panel>
  );
}
