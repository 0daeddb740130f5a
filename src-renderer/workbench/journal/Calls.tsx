import { Anchor, Modal, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Fragment, type JSX, useState } from 'react';
import type { ModelCall } from '../../../src-shared/campaign/advice.ts';
import { formatSpent } from '../../../src-shared/campaign/spending.ts';
import { formatCost, formatCount, formatFixed } from '../../../src-shared/format.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { Hint } from '../../components/controls.tsx';
import { Panel } from '../../components/Panel.tsx';
import { Empty, QueryStatus } from '../../components/States.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import shared from '../workbench.module.css';
import { Byline, Entries } from './Entries.tsx';
import classes from './Journal.module.css';

const PURPOSES: Record<ModelCall['purpose'], string> = {
  roles: 'Roles',
  starts: 'Starting designs',
  update: 'Hypothesis',
  predict: 'Predictions',
  deliberate: 'Deliberation',
  region: 'Region from words',
  question: 'Question',
  draft: 'Problem from a description',
};
const PARTS = [
  ['reply', 'Reply'],
  ['prompt', 'Prompt'],
  ['system', 'System prompt'],
] as const;

function describeTokens({ inputTokens, cachedTokens, outputTokens, atMost }: ModelCall): string {
  if (atMost) return 'Tokens unknown, so counted at their limit';
  const cached = cachedTokens > 0 ? ` (${formatCount(cachedTokens)} cached)` : '';
  return `${formatCount(inputTokens, 'token')} in${cached}, ${formatCount(outputTokens)} out`;
}

function Transcript({ seq }: { seq: number }): JSX.Element {
  const { id } = useParam();
  const stored = useQuery({
    queryKey: ['transcript', id, seq],
    queryFn: () => unwrap(campaignApi.transcripts[':seq{[0-9]+}'].$get({ param: { id, seq: String(seq) } })),
  });
  if (!stored.isSuccess) return <QueryStatus query={stored} title="The transcript did not load" />;
  const { transcript } = stored.data;
  if (!transcript) return <Empty title="No transcript" hint="None is stored with this call." />;
  return (
    <Stack gap={6}>
      {PARTS.map(([part, title]) => (
        <Fragment key={part}>
          <Title order={3}>{title}</Title>
          <pre className={`${shared.prose} ${classes.transcript}`}>{transcript[part] || '(empty)'}</pre>
        </Fragment>
      ))}
    </Stack>
  );
}

export function Calls(): JSX.Element {
  const { calls, usage } = useCampaign(({ shown }) => shown);
  const [open, setOpen] = useState<number | null>(null);
  const faults = calls.filter(({ fault }) => fault !== null).length;
  const totals = [
    formatCount(usage.calls, 'call'),
    formatSpent({ usage, calls }),
    ...(faults > 0 ? [formatCount(faults, 'fault')] : []),
  ];
  return (
    <Panel title="Model calls" note={calls.length > 0 && totals.join(' · ')} scroll>
      <Entries items={calls} empty="No language model has been called.">
        {(call) => (
          <>
            <Byline>
              <b>{PURPOSES[call.purpose]}</b>
              <Text span inherit c="dimmed" truncate>
                {call.iteration > 0 && `iteration ${call.iteration}`}
              </Text>
              <Anchor component="button" inherit ml="auto" onClick={() => setOpen(call.seq)}>
                Transcript
              </Anchor>
            </Byline>
            <Hint>
              {describeTokens(call)}
              <br />
              {call.model} · {call.atMost && 'at most '}
              {formatCost(call.cost)} · {formatFixed(call.seconds, 1)} s
            </Hint>
            {call.fault !== null && (
              <Text size="xs" c="failed" className={shared.prose}>
                Not used: {call.fault}
              </Text>
            )}
          </>
        )}
      </Entries>
      <Modal opened={open !== null} onClose={() => setOpen(null)} size={1040} title="Transcript">
        {open !== null && <Transcript seq={open} />}
      </Modal>
    </Panel>
  );
}
