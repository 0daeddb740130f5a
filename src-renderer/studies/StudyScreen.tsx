import { Alert, Button, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlayerPlay, IconPlayerStop } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import type { StartRequest, StudyStatus } from '../../src-main/api/studies.ts';
import { describeWait } from '../../src-shared/campaign/wait.ts';
import { formatCost } from '../../src-shared/format.ts';
import { api, unwrap } from '../api.ts';
import { LinkButton } from '../components/controls.tsx';
import { Page } from '../components/Page.tsx';
import { Panel } from '../components/Panel.tsx';
import { QueryStatus } from '../components/States.tsx';
import { ChangeButton } from './ChangeDialog.tsx';
import { PlanTable } from './PlanTable.tsx';
import { StartDialog } from './StartDialog.tsx';
import { DeleteButton, DownloadMenu } from './StudyMenus.tsx';
import { StudyBadge } from './StudyProgress.tsx';
import { StudyResults } from './StudyResults.tsx';

const REFRESH_MILLISECONDS = 700;
const route = api.studies[':id'];

function RunButton({ study }: { study: StudyStatus }): JSX.Element | null {
  const { id, running, runs, finished, failed, spent, calls, command } = study;
  const [asking, { open, close }] = useDisclosure();
  const start = useMutation({
    meta: { failure: 'The study did not start' },
    mutationFn: (json: StartRequest) => unwrap(route.start.$post({ param: { id }, json })),
    onSuccess: close,
  });
  const stop = useMutation({
    meta: { failure: 'The study did not stop' },
    mutationFn: () => unwrap(route.stop.$post({ param: { id } })),
  });
  if (running === 'here') {
    return (
      <Button
        variant="default"
        leftSection={<IconPlayerStop size={16} />}
        loading={stop.isPending}
        onClick={() => stop.mutate()}
      >
        Stop
      </Button>
    );
  }
  if (running || finished === runs) return null;
  const mustAsk = calls > 0 || command !== null;
  return (
    <>
      <Button
        leftSection={<IconPlayerPlay size={16} />}
        loading={start.isPending}
        onClick={mustAsk ? open : () => start.mutate({ withoutClaude: false, allowCommand: false })}
      >
        {finished + failed + spent > 0 ? 'Resume' : 'Run'}
        {mustAsk && '…'}
      </Button>
      {asking && <StartDialog study={study} start={start} onClose={close} />}
    </>
  );
}

function remarkOn({ running, spent, wait }: StudyStatus, now: number): string {
  if (running === 'elsewhere') return 'Another Foilwright process is running this study.';
  const account = spent > 0 ? `${formatCost(spent)} spent so far` : 'Each run is saved as it ends.';
  return describeWait(wait, now) ?? account;
}

export function StudyScreen({ params: { id } }: { params: { id: string } }): JSX.Element {
  const status = useQuery({
    queryKey: ['library', 'study', id],
    queryFn: () => unwrap(route.$get({ param: { id } })),
    refetchInterval: ({ state: { data } }) =>
      data && (data.finished < data.runs || data.running) ? REFRESH_MILLISECONDS : false,
  });
  if (!status.isSuccess) {
    return (
      <QueryStatus query={status} title="The study did not load">
        <LinkButton href="/studies">Go to studies</LinkButton>
      </QueryStatus>
    );
  }
  const study = status.data;
  const hasResults = study.finished + study.failed > 0;
  const actions = (
    <>
      <DeleteButton study={study} />
      {hasResults && <DownloadMenu study={study} />}
      <ChangeButton study={study} />
      <RunButton study={study} />
    </>
  );
  return (
    <Page title={study.name} actions={actions} maxWidth={1040}>
      <Group gap="sm" mt={-8} wrap="nowrap">
        <Group flex="none">
          <StudyBadge {...study} />
        </Group>
        <Text size="sm" c="dimmed">
          {study.description}
        </Text>
      </Group>
      {study.fault && (
        <Alert color="failed" title="The study paused" py="sm">
          {study.fault}
        </Alert>
      )}
      {study.finished < study.runs && (
        <Panel title="Runs" note={remarkOn(study, status.dataUpdatedAt)} flush>
          <PlanTable study={study} />
        </Panel>
      )}
      {hasResults && <StudyResults study={study} />}
    </Page>
  );
}
