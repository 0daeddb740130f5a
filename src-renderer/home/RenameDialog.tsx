import { Button, Group, Modal, TextInput } from '@mantine/core';
import { type JSX, useState } from 'react';
import type { CampaignSummary } from '../../src-shared/campaign/summary.ts';
import { MAX_NAME_LENGTH } from '../../src-shared/problem/schema.ts';
import { Form } from '../components/Form.tsx';
import { useAction } from '../components/use-action.ts';
import { renameCampaign } from './actions.ts';

interface RenameDialogProps {
  summary: Pick<CampaignSummary, 'campaign' | 'name'>;
  onClose: () => void;
}

export function RenameDialog({ summary, onClose }: RenameDialogProps): JSX.Element {
  const [name, setName] = useState(summary.name);
  const rename = useAction('The campaign was not renamed', async () => {
    await renameCampaign(summary.campaign, name);
    onClose();
  });
  return (
    <Modal opened onClose={onClose} title="Rename the campaign">
      <Form onSubmit={rename.run}>
        <TextInput
          label="Name"
          data-autofocus
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={({ currentTarget }) => setName(currentTarget.value)}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <Group justify="flex-end" mt="md" gap="xs">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={rename.busy} disabled={name.trim() === ''}>
            Rename
          </Button>
        </Group>
      </Form>
    </Modal>
  );
}
