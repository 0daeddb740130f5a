import { Button, Group, Modal, ScrollArea, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconTrash } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { InferResponseType } from 'hono/client';
import type { JSX } from 'react';
import { formatCount, formatObjective } from '../../src-shared/format.ts';
import { api, unwrap } from '../api.ts';
import { Hint } from '../components/controls.tsx';
import lists from '../components/lists.module.css';
import { Empty, QueryStatus } from '../components/States.tsx';
import { ago, dateAndTime } from '../components/time.ts';
import { restoreCampaign } from './actions.ts';
import { CampaignThumbnail } from './CampaignRow.tsx';

type Binned = InferResponseType<typeof api.bin.$get>[number];

function BinEntry({ binned }: { binned: Binned }): JSX.Element {
  const { campaign, name, evaluations, best, objectiveSymbol, deletedAt, keptUntil } = binned;
  const facts = [
    formatCount(evaluations, 'design'),
    best && `${objectiveSymbol} ${formatObjective(best.objective)}`,
    `deleted ${ago(deletedAt)}`,
    `kept until ${dateAndTime(keptUntil)}`,
  ];
  return (
    <Group component="li" className={lists.entry} px={0} wrap="nowrap">
      <CampaignThumbnail summary={binned} />
      <div style={{ flex: 1, overflowWrap: 'anywhere' }}>
        <Text size="sm" fw={500}>
          {name}
        </Text>
        <Hint>{facts.filter(Boolean).join(' · ')}</Hint>
      </div>
      <Button
        size="xs"
        variant="light"
        aria-label={`Restore ${name}`}
        onClick={() => restoreCampaign(campaign)}
      >
        Restore
      </Button>
    </Group>
  );
}

function BinList(): JSX.Element {
  const bin = useQuery({ queryKey: ['library', 'bin'], queryFn: () => unwrap(api.bin.$get()) });
  if (!bin.isSuccess) return <QueryStatus query={bin} title="The bin did not load" />;
  if (bin.data.length === 0) {
    return (
      <Empty title="The bin is empty" hint="A deleted campaign waits here, and can be restored whole." />
    );
  }
  return (
    <ul style={{ margin: 0, padding: 0 }}>
      {bin.data.map((binned) => (
        <BinEntry key={binned.campaign} binned={binned} />
      ))}
    </ul>
  );
}

/** The button that shows the deleted campaigns. */
export function Bin(): JSX.Element {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" leftSection={<IconTrash size={16} />} onClick={open}>
        Bin
      </Button>
      <Modal opened={opened} onClose={close} title="Bin" size={680} scrollAreaComponent={ScrollArea.Autosize}>
        <BinList />
      </Modal>
    </>
  );
}
