import { Alert, Button, Group, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconPlayerPlay, IconPlayerStop } from '@tabler/icons-react';
import type { JSX } from 'react';
import { Link } from 'wouter';
import type { StartRequest, StudyStatus } from '../../src-main/api/studies.ts';
import { formatCost } from '../../src-shared/format.ts';
import { api, unwrap, useLoad } from '../api.ts';
import { Page } from '../components/Page.tsx';
import { Panel } from '../components/Panel.tsx';
import { Failed, Loading } from '../components/States.tsx';
import { useAction } from '../components/use-action.ts';
import { useRefresh } from '../components/use-refresh.ts';
import { ChangeButton } from './ChangeDialog.tsx';
import { PlanTable } from './PlanTable.tsx';
import { StartDialog } from './StartDialog.tsx';
import { DeleteButton, DownloadMenu } from './StudyMenus.tsx';
import { StudyBadge } from './StudyProgress.tsx';
import { StudyResults } from './StudyResults.tsx';

const REFRESH_MILLISECONDS = 700;
const route = api.studies[':id'];

function RunButton({ study, reload }: { study: StudyStatus; reload: () => void }): JSX.Element | null {
  const { id, running, runs, finished, failed, spent, calls, command } = study;
  const [asking, { open, close }] = useDisclosure();
  const start = useAction('The study did not start', async (json: StartRequest) => {
    await unwrap(route.start.$post({ param: { id }, json }));
    close();
    reload();
  });
  const stop = useAction('The study did not stop', () =>
    unwrap(route.stop.$post({ param: { id } })).then(reload),
  );
  if (running === 'here') {
    return (
      <Button
        variant="default"
        leftSection={<IconPlayerStop size={16} />}
        loading={stop.busy}
        onClick={stop.run}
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
        loading={start.busy}
        onClick={mustAsk ? open : () => start.run({ withoutClaude: false, allowCommand: false })}
      >
        {finished + failed + spent > 0 ? 'Resume' : 'Run'}
        {mustAsk && '…'}
      </Button>
      {asking && <StartDialog study={study} start={start} onClose={close} />}
    </>
  );
}

function remarkOn({ running, spent }: StudyStatus): string {
  if (running === 'elsewhere') return 'Another Foilwright process is running this study.';
  return spent > 0 ? `${formatCost(spent)} spent so far` : 'Each run is saved as it ends.';
}

export function StudyScreen({ params: { id } }: { params: { id: string } }): JSX.Element {
  const { data, error, loading, reload } = useLoad(() => unwrap(route.$get({ param: { id } })), [id]);
  const study = data?.id === id ? data : undefined;
  const isOpen = study !== undefined && study.finished < study.runs;
  useRefresh({ loading, reload }, REFRESH_MILLISECONDS, isOpen || Boolean(study?.running));
  if (error) {
    return (
      <Failed title="The study did not load" message={error} onRetry={reload}>
        <Button component={Link} href="/studies" variant="default">
          Go to studies
        </Button>
      </Failed>
    );
  }
  if (!study) return <Loading />;
  const hasResults = study.finished + study.failed > 0;
  const actions = (
    <>
      <DeleteButton study={study} />
      {hasResults && <DownloadMenu study={study} />}
      <ChangeButton study={study} reload={reload} />
      <RunButton study={study} reload={reload} />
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
      {isOpen && (
        <Panel title="Runs" note={remarkOn(study)} flush>
          <PlanTable study={study} />
        </Panel>
      )}
      {hasResults && <StudyResults study={study} />}
    </Page>
  );
}
