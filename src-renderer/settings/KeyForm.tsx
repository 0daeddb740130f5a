import { Button, Group, Text, TextInput } from '@mantine/core';
import { type JSX, useState } from 'react';
import type { Setup } from '../../src-main/api/routes/settings.ts';
import { api, unwrap } from '../api.ts';
import { Form } from '../components/Form.tsx';
import { useAction } from '../components/use-action.ts';
import type { SetupProps } from './setup.ts';

const SOURCES = {
  environment: 'Using the key from the environment (ANTHROPIC_API_KEY). A key entered here takes its place.',
  store: "Using a key from this computer's key store.",
  memory:
    'Using a key that is held only in memory, until Foilwright quits. Set ANTHROPIC_API_KEY to keep one.',
};

function whereabouts({ keySource, keyPersists }: Setup): string {
  if (keySource) return SOURCES[keySource];
  const kept = keyPersists
    ? "goes into this computer's key store"
    : 'is held only in memory, until Foilwright quits';
  return `There is no key, so the built-in advisor is used. A key entered here ${kept}.`;
}

/** The key is only ever sent: the page never gets it back. */
export function KeyForm({ setup, onSaved }: SetupProps): JSX.Element {
  const [key, setKey] = useState('');
  const save = useAction('The key was not saved', async () => {
    onSaved(await unwrap(api.key.$put({ json: { key } })));
    setKey('');
  });
  const remove = useAction('The key was not removed', async () => onSaved(await unwrap(api.key.$delete())));
  return (
    <Form onSubmit={save.run}>
      <Group gap="xs" align="flex-end">
        <TextInput
          type="password"
          label="API key"
          flex={1}
          autoComplete="off"
          placeholder={setup.keySource ? 'Paste another key to replace it' : 'Paste your Anthropic key'}
          value={key}
          onChange={({ currentTarget }) => setKey(currentTarget.value)}
        />
        <Button type="submit" disabled={key.trim() === ''} loading={save.busy}>
          Save key
        </Button>
        {setup.keySource !== null && setup.keySource !== 'environment' && (
          <Button variant="default" loading={remove.busy} onClick={remove.run}>
            Remove key
          </Button>
        )}
      </Group>
      <Text size="xs" c="dimmed" mt={5}>
        {whereabouts(setup)}
      </Text>
    </Form>
  );
}
