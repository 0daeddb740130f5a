import { Button, Group, Loader, Modal, Textarea } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { IconMessage } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useEffect, useRef, useState } from 'react';
import { formatCost } from '../../src-shared/format.ts';
import { MAX_DESCRIPTION_LENGTH } from '../../src-shared/problem/schema.ts';
import { api, unwrap } from '../api.ts';
import { Hint, SettingsLink } from '../components/controls.tsx';
import { useKept } from '../components/use-kept.ts';
import { currentDraft, setDraft } from './draft.ts';

/** A section that the user brought stays the baseline. The rest of the form is kept aside, to be put back. */
async function fillFrom(text: string, signal: AbortSignal): Promise<void> {
  const { baseline: present } = currentDraft().problem.shape;
  const baseline = typeof present === 'object' ? present : undefined;
  const request = api['problem-from-description'].$post({ json: { text, baseline } }, { init: { signal } });
  const { problem, ...notes } = await unwrap(request);
  signal.throwIfAborted();
  const { earlier, ...before } = currentDraft();
  setDraft({
    problem,
    // An edited context describes the problem that is being replaced.
    method: { ...before.method, context: undefined },
    baselineNotes: baseline && before.baselineNotes,
    earlier,
    described: { ...notes, before },
  });
}

interface DescribeProps {
  hasKey: boolean;
  cap: number;
}

/** Closing it stops the call, so that the form is never filled behind the user's back. */
function DescriptionBox({ hasKey, cap, onFilled }: DescribeProps & { onFilled: () => void }): JSX.Element {
  const [text, setText] = useKept<string>('description', '');
  const call = useRef<AbortController>(null);
  useEffect(() => () => call.current?.abort(), []);
  const draft = useMutation({
    meta: { failure: 'The form was not filled' },
    mutationFn: async () => {
      call.current = new AbortController();
      const { signal } = call.current;
      try {
        await fillFrom(text, signal);
        onFilled();
      } catch (error) {
        if (!signal.aborted) throw error;
      }
    },
  });
  const ready = hasKey && !draft.isPending && text.trim() !== '';
  const remark = draft.isPending
    ? 'Claude is drafting the problem…'
    : draft.isSuccess
      ? 'Stopped. The call may still be billed.'
      : `A paid call, within your cap of ${formatCost(cap)}. What the form holds now can be put back.`;
  return (
    <>
      <Textarea
        data-autofocus
        autosize
        minRows={4}
        maxRows={10}
        maxLength={MAX_DESCRIPTION_LENGTH}
        label="What is the section for?"
        description="Give what you know, in any units: size, weight, speeds, how it is built, what matters most."
        placeholder="Such as: a 3 m scale glider of 4 kg with a 280 mm root chord, for flat-field thermals"
        readOnly={draft.isPending}
        value={text}
        onChange={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={getHotkeyHandler([['mod+Enter', () => ready && draft.mutate()]])}
      />
      <Group gap="xs" mt="md" wrap="nowrap">
        {draft.isPending && <Loader size="xs" />}
        <Hint mr="auto" role="status">
          {hasKey ? remark : <SettingsLink>Add an Anthropic API key in Settings</SettingsLink>}
        </Hint>
        {draft.isPending && (
          <Button variant="default" flex="none" onClick={() => call.current?.abort()}>
            Stop
          </Button>
        )}
        <Button flex="none" disabled={!ready} onClick={() => draft.mutate()}>
          Fill the form
        </Button>
      </Group>
    </>
  );
}

/** Has Claude fill the form from a description. */
export function Describe(props: DescribeProps): JSX.Element {
  const [opened, setOpened] = useState(false);
  return (
    <>
      <Button variant="default" leftSection={<IconMessage size={16} />} onClick={() => setOpened(true)}>
        Describe it…
      </Button>
      {opened && (
        <Modal
          opened
          onClose={() => setOpened(false)}
          closeOnClickOutside={false}
          size={640}
          title="A problem from a description"
        >
          <DescriptionBox {...props} onFilled={() => setOpened(false)} />
        </Modal>
      )}
    </>
  );
}
