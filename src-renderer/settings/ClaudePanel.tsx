import { Button, Group, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { isEqual, omit } from 'es-toolkit';
import { type JSX, useState } from 'react';
import { formatCount } from '../../src-shared/format.ts';
import { settingsSchema } from '../../src-shared/settings.ts';
import { api, unwrap } from '../api.ts';
import { Form } from '../components/Form.tsx';
import { ModelPicker, useModels } from '../components/ModelPicker.tsx';
import { NumberEntry } from '../components/NumberEntry.tsx';
import { notifyDone } from '../components/notify.tsx';
import { Panel } from '../components/Panel.tsx';
import { useAction } from '../components/use-action.ts';
import { KeyForm } from './KeyForm.tsx';
import type { SetupProps } from './setup.ts';
import { Verdict } from './Verdict.tsx';

const CURES = {
  model: 'That is too long for the name of a model.',
  baseUrl: 'Give a full address, starting with https:// or http://.',
  timeoutSeconds: 'Give 1 to 3600 seconds.',
  spendingCap: 'Give an amount above 0.',
};

export function ClaudePanel({ setup, onSaved }: SetupProps): JSX.Element {
  const [values, setValues] = useState(omit(setup.settings, ['xfoilPath']));
  const change = (part: Partial<typeof values>): void => setValues({ ...values, ...part });
  const { data: settings, error } = settingsSchema.safeParse({ ...setup.settings, ...values });
  const cure = (name: keyof typeof CURES): string | undefined =>
    error?.issues.some(({ path }) => path[0] === name) ? CURES[name] : undefined;
  const models = useModels(setup.keySource && setup);
  const save = useAction('The settings were not saved', async () => {
    if (!settings) return;
    onSaved(await unwrap(api.settings.$put({ json: settings })));
    notifyDone('Settings saved.');
  });
  return (
    <Panel title="Claude" note="The key never goes into campaigns, logs or exports.">
      <Stack gap="sm">
        <KeyForm setup={setup} onSaved={onSaved} />
        {setup.keySource && (
          <Verdict checking={models.loading} fault={models.error}>
            {`Connected. The service offers ${formatCount(models.data?.length ?? 0, 'model')}.`}
          </Verdict>
        )}
        <Form onSubmit={save.run}>
          <SimpleGrid cols={2} verticalSpacing="sm">
            <ModelPicker
              label="Model"
              models={models}
              placeholder={setup.defaultModel}
              value={values.model}
              onChange={(model) => change({ model })}
              error={cure('model')}
            />
            <TextInput
              label="Base URL"
              placeholder="ANTHROPIC_BASE_URL, or Anthropic's own"
              spellCheck={false}
              value={values.baseUrl}
              onChange={({ currentTarget }) => change({ baseUrl: currentTarget.value.trim() })}
              error={cure('baseUrl')}
            />
            <NumberEntry
              label="Spending cap for a new campaign"
              unit="US$"
              value={values.spendingCap}
              onChange={(spendingCap = Number.NaN) => change({ spendingCap })}
              error={cure('spendingCap')}
            />
            <NumberEntry
              label="Timeout for a call"
              unit="s"
              value={values.timeoutSeconds}
              onChange={(timeoutSeconds = Number.NaN) => change({ timeoutSeconds })}
              error={cure('timeoutSeconds')}
            />
          </SimpleGrid>
          <Group justify="flex-end" mt="sm">
            <Button
              type="submit"
              disabled={!settings || isEqual(settings, setup.settings)}
              loading={save.busy}
            >
              Save changes
            </Button>
          </Group>
        </Form>
      </Stack>
    </Panel>
  );
}
