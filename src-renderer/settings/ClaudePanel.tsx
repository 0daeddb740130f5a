import { Button, Divider, Group, SimpleGrid, Stack } from '@mantine/core';
import type { JSX } from 'react';
import { api, unwrap } from '../api.ts';
import { Form } from '../components/Form.tsx';
import { ModelPicker, useModels } from '../components/ModelPicker.tsx';
import { NumberEntry } from '../components/NumberEntry.tsx';
import { notifyDone } from '../components/notify.tsx';
import { Panel } from '../components/Panel.tsx';
import { useAction } from '../components/use-action.ts';
import { KeyForm } from './KeyForm.tsx';
import type { SetupProps } from './setup.ts';
import { useEdits } from './use-edits.ts';

export function ClaudePanel({ setup, onSaved }: SetupProps): JSX.Element {
  const { values, change, isChanged, edit, cure, clear } = useEdits(setup.settings);
  const models = useModels(setup.keySource && setup);
  const save = useAction('The settings were not saved', async () => {
    if (!change) return;
    onSaved(await unwrap(api.settings.$put({ json: change })));
    clear();
    notifyDone('Settings saved.');
  });
  return (
    <Panel title="Claude" note="The key never goes into campaigns, logs or exports.">
      <Stack gap="sm">
        <KeyForm setup={setup} onSaved={onSaved} models={models} />
        <Divider />
        <Form onSubmit={save.run}>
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
            <Button type="submit" disabled={!change || !isChanged} loading={save.busy}>
              Save changes
            </Button>
          </Group>
        </Form>
      </Stack>
    </Panel>
  );
}
