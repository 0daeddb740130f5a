import { Button, Group, SimpleGrid, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import type { Setup } from '../../src-main/api/routes/settings.ts';
import { formatCount } from '../../src-shared/format.ts';
import { api, unwrap } from '../api.ts';
import { Form } from '../components/Form.tsx';
import type { Models } from '../components/ModelPicker.tsx';
import { showSetup } from '../queries.ts';
import { useEdits } from './use-edits.ts';
import { Verdict } from './Verdict.tsx';

const SOURCES = {
  environment: 'Using the key from the environment (ANTHROPIC_API_KEY). A key entered here takes its place.',
  store: "Using a key from this computer's key store.",
  memory:
    'Using a key that is held only in memory, until Foilwright quits. Set ANTHROPIC_API_KEY to keep one.',
};

function whereabouts({ keySource, withheldKey, address }: Setup): string {
  if (keySource) return SOURCES[keySource];
  if (!withheldKey) {
    return "There is no key, so new campaigns use the built-in advisor. A key entered here goes into this computer's key store or, without one, lasts until Foilwright quits.";
  }
  const name = withheldKey.source === 'environment' ? 'The key in ANTHROPIC_API_KEY' : 'The saved key';
  return `${name} is for ${withheldKey.address}, so it is not sent to ${address}. Paste a key for this address, or change the base URL.`;
}

/** A key and its address are saved as one. The key is only ever sent: the page never gets it back. */
export function KeyForm({ setup, models }: { setup: Setup; models: Models }): JSX.Element {
  const { keySource, withheldKey, settings } = setup;
  const [key, setKey] = useState('');
  const { values, change, isChanged, edit, cure, clear } = useEdits(settings);
  const { baseUrl, workspaceId } = values;
  const isPasted = key.trim() !== '';
  const isMoved = baseUrl !== settings.baseUrl;
  const lacksKey = isMoved && keySource !== null && !isPasted;
  const save = useMutation({
    meta: { failure: 'Nothing was saved' },
    mutationFn: async () => {
      const saving = isPasted
        ? api.key.$put({ json: { key, baseUrl, workspaceId } })
        : api.settings.$put({ json: change ?? {} });
      showSetup(await unwrap(saving));
      setKey('');
      clear();
    },
  });
  const remove = useMutation({
    meta: { failure: 'The key was not removed' },
    mutationFn: async () => showSetup(await unwrap(api.key.$delete())),
  });
  const source = keySource ?? withheldKey?.source;
  return (
    <Form onSubmit={save.mutate}>
      <Stack gap="sm">
        <SimpleGrid cols={2}>
          <TextInput
            label="Base URL"
            placeholder={setup.defaultAddress}
            spellCheck={false}
            value={baseUrl}
            onChange={({ currentTarget }) => edit({ baseUrl: currentTarget.value.trim() })}
            error={cure('baseUrl')}
          />
          <TextInput
            label="Workspace ID"
            placeholder="Only for a key that spans workspaces"
            spellCheck={false}
            value={workspaceId}
            onChange={({ currentTarget }) => edit({ workspaceId: currentTarget.value.trim() })}
            error={cure('workspaceId')}
          />
        </SimpleGrid>
        <div>
          <Group gap="xs" align="flex-end">
            <TextInput
              type="password"
              label="API key"
              flex={1}
              autoComplete="off"
              placeholder={`Paste ${keySource && !isMoved ? 'another' : 'the'} key for ${baseUrl || setup.defaultAddress}`}
              value={key}
              onChange={({ currentTarget }) => setKey(currentTarget.value)}
            />
            <Button
              type="submit"
              disabled={!change || lacksKey || !(isPasted || isChanged)}
              loading={save.isPending}
            >
              {isChanged && !isPasted && !lacksKey ? 'Save' : 'Save key'}
            </Button>
            {source && source !== 'environment' && (
              <Button variant="default" loading={remove.isPending} onClick={() => remove.mutate()}>
                Remove key
              </Button>
            )}
          </Group>
          <Text
            size="xs"
            c={lacksKey || withheldKey ? 'region' : 'dimmed'}
            mt={5}
            style={{ overflowWrap: 'anywhere' }}
          >
            {lacksKey
              ? `The key in use is for ${setup.address}, and goes nowhere else. Paste the key for the new address.`
              : whereabouts(setup)}
          </Text>
        </div>
        {keySource && !isChanged && (
          <Verdict checking={models.isFetching} fault={models.error?.message}>
            {`Connected to ${setup.address}, which offers ${formatCount(models.data?.length ?? 0, 'model')}.`}
          </Verdict>
        )}
      </Stack>
    </Form>
  );
}
