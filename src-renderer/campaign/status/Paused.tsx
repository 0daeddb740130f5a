import { Button, Code, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { lowerFirst } from 'es-toolkit';
import type { JSX } from 'react';
import type { Pause } from '../../../src-shared/campaign/events.ts';
import type { MethodChange } from '../../../src-shared/campaign/method.ts';
import { waitsOnClaude } from '../../../src-shared/campaign/pause.ts';
import { commandOf } from '../../../src-shared/problem/evaluators.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint, LinkButton } from '../../components/controls.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { CHANGE_ADVISOR } from '../../open-campaign/panels/AdvisorDialog.tsx';
import { useCampaign } from '../../open-campaign/store.ts';
import { Block } from '../review/Block.tsx';
import { describeWork } from './Activity.tsx';

/** Each cause's heading, and the label of its first way on, where there is one. */
const CAUSES: Record<Pause['cause'], [title: string, resume?: string]> = {
  stopped: ['Paused', 'Resume'],
  'time-limit': ['Paused', 'Resume'],
  advisor: ['Claude gave no usable answer', 'Try again'],
  'spending-cap': ['The spending cap is reached', 'Raise the cap…'],
  evaluator: ['The evaluator could not run', 'Try again'],
  baseline: ['The baseline has no result'],
  failures: ['Designs keep failing', 'Go on anyway'],
  exhausted: ['Nothing is left to try', 'Resume'],
  command: ['Allow this program to run?', 'Allow and run'],
  error: ['The campaign met a fault', 'Try again'],
};

/** A run that was killed, or that could not write to the log, leaves no pause in it. */
function unlogged(fault: string | null): Pause {
  if (fault !== null) return { cause: 'error', message: fault };
  return {
    cause: 'stopped',
    message: 'Nothing is running this campaign now. Everything solved so far is saved.',
  };
}

export function Paused(): JSX.Element {
  const param = useParam();
  const live = useCampaign((campaign) => campaign.live);
  const fault = useCampaign((campaign) => campaign.fault);
  const { cause, message } = live.pause ?? unlogged(fault);
  const [title, label] = CAUSES[cause];
  const command = commandOf(live.problem)?.command;
  const resume = useMutation({
    meta: { failure: 'The campaign did not resume' },
    mutationFn: async ({ withoutAdvisor, change }: { withoutAdvisor: boolean; change?: MethodChange }) => {
      if (change) await unwrap(campaignApi.method.$post({ param, json: change }));
      await unwrap(
        campaignApi.resume.$post({ param, json: { withoutAdvisor, allowCommand: cause === 'command' } }),
      );
    },
  });
  const goOn = cause === 'spending-cap' ? CHANGE_ADVISOR.run : () => resume.mutate({ withoutAdvisor: false });
  const link = (href: string, text: string): JSX.Element => (
    <LinkButton size="xs" variant="subtle" href={href}>
      {text}
    </LinkButton>
  );
  return (
    <Block title={title}>
      <Text size="sm" role="alert" style={{ whiteSpace: 'pre-line' }}>
        {cause === 'command'
          ? 'It runs with your rights, once for each design. Each line is one argument.'
          : message}
      </Text>
      {cause === 'command' && command && (
        <Code block style={{ whiteSpace: 'pre-wrap' }}>
          {command.map((argument) => JSON.stringify(argument)).join('\n')}
        </Code>
      )}
      <Hint>Next step: {lowerFirst(describeWork(live))}.</Hint>
      <Group gap={6}>
        {label && (
          <Button size="xs" loading={resume.isPending} onClick={goOn}>
            {label}
          </Button>
        )}
        {cause === 'advisor' && (
          <Button size="xs" variant="default" onClick={CHANGE_ADVISOR.run}>
            Change the model…
          </Button>
        )}
        {waitsOnClaude(live.pause) && (
          <>
            <Button size="xs" variant="default" onClick={() => resume.mutate({ withoutAdvisor: true })}>
              Go on without Claude this time
            </Button>
            <Button
              size="xs"
              variant="default"
              onClick={() => resume.mutate({ withoutAdvisor: true, change: { advisor: 'builtin' } })}
            >
              Use the built-in advisor from now on
            </Button>
          </>
        )}
        {(cause === 'advisor' || cause === 'evaluator') && link('/settings', 'Open Settings')}
        {['failures', 'evaluator', 'baseline'].includes(cause) &&
          link(`/new?from=${param.id}`, 'Change the problem…')}
      </Group>
    </Block>
  );
}
