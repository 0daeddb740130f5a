import { Button, Group, Modal, Stack, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { IconFileText } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { domainContext } from '../../../src-shared/campaign/context.ts';
import { MAX_TEXT_LENGTH } from '../../../src-shared/campaign/method.ts';
import { campaignApi, unwrap } from '../../api.ts';
import { QuietButton } from '../../components/controls.tsx';
import { useParam } from '../../open-campaign/derived.ts';
import { useCampaign } from '../../open-campaign/store.ts';

function Editor({ onClose }: { onClose: () => void }): JSX.Element {
  const param = useParam();
  const { problem, method } = useCampaign(({ shown }) => shown);
  const readOnly = useCampaign(({ cursor }) => cursor !== null);
  const built = domainContext(problem);
  const saved = { context: method.context ?? built, notes: method.notes ?? '' };
  const [context, setContext] = useState(saved.context);
  const [notes, setNotes] = useState(saved.notes);
  const change = { ...(context !== saved.context && { context }), ...(notes !== saved.notes && { notes }) };
  const save = useMutation({
    meta: { failure: 'The context was not saved' },
    mutationFn: () => unwrap(campaignApi.method.$post({ param, json: change })),
    onSuccess: onClose,
  });
  const box = { size: 'xs', resize: 'vertical', maxLength: MAX_TEXT_LENGTH, readOnly } as const;
  return (
    <Stack gap="sm">
      <Text size="xs" c={method.informed ? 'dimmed' : 'region'}>
        {method.informed
          ? 'Claude reads this before every task, so a change counts from the next call. The built-in advisor does not read it.'
          : 'This campaign keeps Claude uninformed, so none of this is sent.'}
      </Text>
      <Textarea
        {...box}
        rows={16}
        label="What Claude is told about the problem"
        value={context}
        onChange={({ currentTarget }) => setContext(currentTarget.value)}
      />
      <Textarea
        {...box}
        rows={4}
        label="Your own notes to Claude"
        placeholder="Such as: the wing is hot-wire cut, so avoid a thin trailing edge."
        value={notes}
        onChange={({ currentTarget }) => setNotes(currentTarget.value)}
      />
      <Group gap="xs">
        <Button
          variant="subtle"
          mr="auto"
          disabled={readOnly || context === built}
          onClick={() => setContext(built)}
        >
          Restore the original
        </Button>
        <Button variant="default" onClick={onClose}>
          {readOnly ? 'Close' : 'Cancel'}
        </Button>
        <Button
          disabled={Object.keys(change).length === 0}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          Save
        </Button>
      </Group>
    </Stack>
  );
}

export function ContextDialog(): JSX.Element {
  const [opened, dialog] = useDisclosure();
  return (
    <>
      <QuietButton leftSection={<IconFileText size={14} />} onClick={dialog.open}>
        Domain context…
      </QuietButton>
      <Modal
        opened={opened}
        onClose={dialog.close}
        closeOnClickOutside={false}
        size="xl"
        title="Domain context"
      >
        <Editor onClose={dialog.close} />
      </Modal>
    </>
  );
}
