import { Button, Group, Modal, ScrollArea, Text } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconTrash } from '@tabler/icons-react';
import type { InferResponseType } from 'hono/client';
import type { JSX } from 'react';
import { formatCount, formatObjective } from '../../src-shared/format.ts';
import { api, unwrap, useLoad } from '../api.ts';
import lists from '../components/lists.module.css';
import { Empty, Failed, Loading } from '../components/States.tsx';
import { ago, dateAndTime } from '../components/time.ts';
import { restoreCampaign } from './actions.ts';
import { CampaignThumbnail } from './CampaignRow.tsx';

type Binned = InferResponseType<typeof api.bin.$get>[number];

function BinEntry({ binned, onRestored }: { binned: Binned; onRestored: () => void }): JSX.Element {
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
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </div>
      <Button
        size="xs"
        variant="light"
        aria-label={`Restore ${name}`}
        onClick={() => restoreCampaign(campaign, onRestored)}
      >
        Restore
      </Button>
    </Group>
  );
}

function BinList({ onRestored }: { onRestored: () => void }): JSX.Element {
  const { data, error, reload } = useLoad(() => unwrap(api.bin.$get()));
  if (error) return <Failed title="The bin did not load" message={error} onRetry={reload} />;
  if (!data) return <Loading />;
  if (data.length === 0) {
    return (
      <Empty title="The bin is empty" hint="A deleted campaign waits here, and can be restored whole." />
    );
  }
  const restored = (): void => {
    reload();
    onRestored();
  };
  return (
    <ul style={{ margin: 0, padding: 0 }}>
      {data.map((binned) => (
        <BinEntry key={binned.campaign} binned={binned} onRestored={restored} />
      ))}
    </ul>
  );
}

/** The button that shows the deleted campaigns. */
export function Bin({ onRestored }: { onRestored: () => void }): JSX.Element {
  const [opened, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" leftSection={<IconTrash size={16} />} onClick={open}>
        Bin
      </Button>
      <Modal opened={opened} onClose={close} title="Bin" size={680} scrollAreaComponent={ScrollArea.Autosize}>
        <BinList onRestored={onRestored} />
      </Modal>
    </>
  );
}
