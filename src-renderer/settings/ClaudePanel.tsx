import { Button, Divider, Group, SimpleGrid, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import type { Setup } from '../../src-main/api/routes/settings.ts';
import { api, unwrap } from '../api.ts';
import { Form } from '../components/Form.tsx';
import { ModelPicker, useModels } from '../components/ModelPicker.tsx';
import { NumberEntry } from '../components/NumberEntry.tsx';
import { notifyDone } from '../components/notify.tsx';
import { Panel } from '../components/Panel.tsx';
import { showSetup } from '../queries.ts';
import { KeyForm } from './KeyForm.tsx';
import { useEdits } from './use-edits.ts';

export function ClaudePanel({ setup }: { setup: Setup }): JSX.Element {
  const { values, change, isChanged, edit, cure, clear } = useEdits(setup.settings);
  const models = useModels(setup.keySource !== null);
  const save = useMutation({
    meta: { failure: 'The settings were not saved' },
    mutationFn: async () => {
      if (!change) return;
      showSetup(await unwrap(api.settings.$put({ json: change })));
      clear();
      notifyDone('Settings saved.');
    },
  });
  return (
    <Panel title="Claude" note="The key never goes into campaigns, logs or exports.">
      <Stack gap="sm">
        <KeyForm setup={setup} models={models} />
        <Divider />
        <Form onSubmit={save.mutate}>
          <SimpleGrid cols={3}>
            <ModelPicker
              label="Default model"
              models={models}
              placeholder={setup.defaultModel}
              value={values.model}
              onChange={(model) => edit({ model })}
              error={cure('model')}
            />
            <NumberEntry
              label="Spending cap for a new campaign"
              unit="US$"
              value={values.spendingCap}
              onChange={(spendingCap = Number.NaN) => edit({ spendingCap })}
              error={cure('spendingCap')}
            />
            <NumberEntry
              label="Timeout when Claude is silent"
              unit="s"
              kind={{ min: 1, max: 3600 }}
              value={values.timeoutSeconds}
              onChange={(timeoutSeconds = Number.NaN) => edit({ timeoutSeconds })}
              error={cure('timeoutSeconds')}
            />
          </SimpleGrid>
          <Group justify="flex-end" mt="sm">
            <Button type="submit" disabled={!change || !isChanged} loading={save.isPending}>
              Save changes
            </Button>
          </Group>
        </Form>
      </Stack>
    </Panel>
  );
}
