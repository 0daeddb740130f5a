import { ActionIcon, Button, Group, Menu, Modal, Text, Tooltip } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconDownload, IconTrash } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import type { InferRequestType } from 'hono/client';
import type { JSX } from 'react';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import { formatCost, formatCount } from '../../src-shared/format.ts';
import { safeFileName } from '../../src-shared/formats/file-name.ts';
import { api, unwrap } from '../api.ts';
import { navigate } from '../app/location.ts';
import { download } from '../components/files.ts';

const route = api.studies[':id'];
const fileRoute = route.files[':name'];
type FileName = InferRequestType<typeof fileRoute.$get>['param']['name'];

const FILES: [FileName, string][] = [
  ['report.html', 'Report (HTML)'],
  ['methods.csv', 'Scores and cost by method (CSV)'],
  ['comparisons.csv', 'Paired tests (CSV)'],
  ['runs.csv', 'Every run (CSV)'],
  ['convergence.csv', 'Convergence curves (CSV)'],
  ['starts.csv', 'Where the starts lie (CSV)'],
];

export function DownloadMenu({ study }: { study: StudyStatus }): JSX.Element {
  const saving = useMutation({
    meta: { failure: 'The file was not saved' },
    mutationFn: (name: FileName) => unwrap(fileRoute.$get({ param: { id: study.id, name } })),
    onSuccess: (content, name) => download(safeFileName(study.name, name), content),
  });
  return (
    <Menu>
      <Menu.Target>
        <Button variant="default" leftSection={<IconDownload size={16} />} loading={saving.isPending}>
          Download
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {FILES.map(([name, label]) => (
          <Menu.Item key={name} onClick={() => saving.mutate(name)}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function DeleteButton({ study: { id, finished, spent } }: { study: StudyStatus }): JSX.Element {
  const [asking, { open, close }] = useDisclosure();
  const deleting = useMutation({
    meta: { failure: 'The study was not deleted' },
    mutationFn: () => unwrap(route.$delete({ param: { id } })),
    onSuccess: () => navigate('/studies'),
  });
  return (
    <>
      <Tooltip label="Delete this study">
        <ActionIcon variant="default" size="input-sm" aria-label="Delete this study" onClick={open}>
          <IconTrash size={16} />
        </ActionIcon>
      </Tooltip>
      <Modal opened={asking} onClose={close} title="Delete this study?">
        <Text size="sm">
          It holds {formatCount(finished, 'finished run')}
          {spent > 0 && `, and has cost ${formatCost(spent)}`}. This cannot be undone.
        </Text>
        <Group justify="end" gap="xs" mt="md">
          <Button variant="default" onClick={close}>
            Keep
          </Button>
          <Button color="failed" loading={deleting.isPending} onClick={() => deleting.mutate()}>
            Delete
          </Button>
        </Group>
      </Modal>
    </>
  );
}
