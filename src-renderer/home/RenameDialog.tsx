import { Button, Modal, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { MAX_NAME_LENGTH } from '../../src-shared/problem/schema.ts';
import { campaignApi, unwrap } from '../api.ts';
import { DialogButtons } from '../components/controls.tsx';
import { Form } from '../components/Form.tsx';
import type { Named } from './actions.ts';

export function RenameDialog({
  campaign: id,
  name: saved,
  onClose,
}: Named & { onClose: () => void }): JSX.Element {
  const [name, setName] = useState(saved);
  const rename = useMutation({
    meta: { failure: 'The campaign was not renamed' },
    mutationFn: () => unwrap(campaignApi.rename.$post({ param: { id }, json: { name } })),
    onSuccess: onClose,
  });
  return (
    <Modal opened onClose={onClose} title="Rename the campaign">
      <Form onSubmit={rename.mutate}>
        <TextInput
          label="Name"
          data-autofocus
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={({ currentTarget }) => setName(currentTarget.value)}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <DialogButtons mt="md" onCancel={onClose}>
          <Button type="submit" loading={rename.isPending} disabled={name.trim() === ''}>
            Rename
          </Button>
        </DialogButtons>
      </Form>
    </Modal>
  );
}
