import { Alert, Badge, Button, Group, Text, Title } from '@mantine/core';
import { IconFlask } from '@tabler/icons-react';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { InferRequestType } from 'hono/client';
import { type JSX, useState } from 'react';
import { Link } from 'wouter';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import { UserError } from '../../src-shared/errors.ts';
import { formatCost, formatCount } from '../../src-shared/format.ts';
import { api, unwrap } from '../api.ts';
import { navigate } from '../app/location.ts';
import { Hint } from '../components/controls.tsx';
import { FileDrop } from '../components/FileDrop.tsx';
import { readText } from '../components/files.ts';
import lists from '../components/lists.module.css';
import { NumberEntry } from '../components/NumberEntry.tsx';
import { OpenFileButton } from '../components/OpenFileButton.tsx';
import { Page } from '../components/Page.tsx';
import { Panel } from '../components/Panel.tsx';
import { Empty, QueryStatus } from '../components/States.tsx';
import { ago } from '../components/time.ts';
import { RunsBar, runsDone, StudyBadge } from './StudyProgress.tsx';
import classes from './studies.module.css';

const REFRESH_MILLISECONDS = 2000;
const NOT_OPENED = 'The study did not open';

function isCount(repeats: number | undefined): boolean {
  return repeats === undefined || (Number.isInteger(repeats) && repeats > 0);
}

async function open(json: InferRequestType<typeof api.studies.$post>['json']): Promise<void> {
  if (!isCount(json.repeats))
    throw new UserError('Repeats must be a whole number above 0, or empty for all.');
  navigate(`/studies/${(await unwrap(api.studies.$post({ json }))).study}`);
}

function Bundled({ repeats }: { repeats: number | undefined }): JSX.Element {
  const bundled = useQuery({ queryKey: ['bundled'], queryFn: () => unwrap(api['bundled-studies'].$get()) });
  const opening = useMutation({ meta: { failure: NOT_OPENED }, mutationFn: open });
  return (
    <Panel title="Bundled" flush>
      <QueryStatus query={bundled} title="The bundled studies did not load" />
      {bundled.data?.map(({ id, name, description, methods, runs, needsClaude }) => (
        <article key={id} className={lists.entry}>
          <Title order={3}>{name}</Title>
          <Hint mt={2} mb={6}>
            {description}
          </Hint>
          <Group gap="xs" wrap="nowrap">
            <Text size="xs">
              {formatCount(methods, 'method')}, {formatCount(runs, 'run')}
            </Text>
            {needsClaude && <Badge color="predicted">Calls Claude</Badge>}
            <Button
              size="xs"
              variant="light"
              ml="auto"
              aria-label={`Open ${name}`}
              onClick={() => opening.mutate({ bundled: id, repeats })}
            >
              Open
            </Button>
          </Group>
        </article>
      ))}
    </Panel>
  );
}

function Saved(study: StudyStatus): JSX.Element {
  const { id, name, arms, spent, savedAt } = study;
  const details = [
    formatCount(arms.length, 'method'),
    spent > 0 && `${formatCost(spent)} spent`,
    savedAt && ago(savedAt),
  ];
  return (
    <Group component="article" className={lists.entry} wrap="nowrap" gap="lg">
      <div style={{ flex: 1 }}>
        <Link href={`/studies/${id}`} className={lists.link}>
          {name}
        </Link>
        <Hint>{details.filter(Boolean).join(' · ')}</Hint>
      </div>
      <div style={{ width: 180 }}>
        <Text size="xs" mb={4}>
          {runsDone(study)} runs
        </Text>
        <RunsBar {...study} />
      </div>
      <Group w={104} justify="end">
        <StudyBadge {...study} />
      </Group>
    </Group>
  );
}

export function Studies(): JSX.Element {
  const studies = useQuery({
    queryKey: ['library', 'studies'],
    queryFn: () => unwrap(api.studies.$get()),
    refetchInterval: REFRESH_MILLISECONDS,
  });
  const { data, error } = studies;
  const [repeats, setRepeats] = useState<number>();
  const opening = useMutation({
    meta: { failure: NOT_OPENED },
    mutationFn: async (files: File[]) => {
      const texts = await Promise.all(files.map(async (file) => [file.name, await readText(file)]));
      await open({ files: Object.fromEntries(texts), repeats });
    },
  });
  const actions = (
    <>
      <Text component="label" htmlFor="repeats" size="sm" c="dimmed">
        Open with repeats up to
      </Text>
      <NumberEntry
        kind={{ whole: true }}
        id="repeats"
        w={64}
        placeholder="All"
        value={repeats}
        error={!isCount(repeats)}
        onChange={setRepeats}
      />
      <OpenFileButton
        multiple
        variant="filled"
        loading={opening.isPending}
        onFile={(...files) => opening.mutate(files)}
      >
        Open a study file…
      </OpenFileButton>
    </>
  );
  return (
    <Page title="Studies" actions={actions}>
      {data?.faults.map((fault) => (
        <Alert key={fault} color="failed" title="A study could not be read">
          {fault}
        </Alert>
      ))}
      <div className={classes.columns}>
        <Panel title="Your studies" flush>
          <QueryStatus query={studies} title="The studies did not load" />
          {!error && data?.saved.map((study) => <Saved key={study.id} {...study} />)}
          {!error && data?.saved.length === 0 && (
            <Group h={320} justify="center">
              <Empty
                icon={<IconFlask stroke={1.5} />}
                title="No studies yet"
                hint="A study runs several methods from the same starts, many times over, and tests which does better. Open a bundled one, or drop your own study file here with any files that it names."
              />
            </Group>
          )}
        </Panel>
        <Bundled repeats={repeats} />
      </div>
      <FileDrop hint="Drop a study file, with any files that it names" onFiles={opening.mutate} />
    </Page>
  );
}
