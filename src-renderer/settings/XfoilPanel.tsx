import { Button, Group, Stack, TextInput } from '@mantine/core';
import type { JSX } from 'react';
import { api, unwrap, useLoad } from '../api.ts';
import { Form } from '../components/Form.tsx';
import { Panel } from '../components/Panel.tsx';
import { useAction } from '../components/use-action.ts';
import type { SetupProps } from './setup.ts';
import { useEdits } from './use-edits.ts';
import { Verdict } from './Verdict.tsx';

export function XfoilPanel({ setup, onSaved }: SetupProps): JSX.Element {
  const { settings, xfoilFromEnvironment } = setup;
  const { values, isChanged, edit, clear } = useEdits(settings);
  const { data, error, loading, reload } = useLoad(() => unwrap(api.xfoil.$get()));
  const check = useAction('The path was not saved', async () => {
    if (isChanged) onSaved(await unwrap(api.settings.$put({ json: { xfoilPath: values.xfoilPath } })));
    clear();
    reload();
  });
  return (
    <Panel
      title="XFOIL"
      note={xfoilFromEnvironment && 'FOILWRIGHT_XFOIL sets the path. Unset it to choose one here.'}
    >
      <Stack gap="xs">
        <Form onSubmit={check.run}>
          <Group gap="xs" align="flex-end">
            <TextInput
              label="Path to the program"
              flex={1}
              placeholder="The xfoil on the PATH"
              spellCheck={false}
              readOnly={xfoilFromEnvironment !== null}
              value={xfoilFromEnvironment ?? values.xfoilPath}
              onChange={({ currentTarget }) => edit({ xfoilPath: currentTarget.value })}
            />
            <Button type="submit" variant={isChanged ? 'filled' : 'default'} loading={check.busy}>
              {isChanged ? 'Save and check' : 'Check again'}
            </Button>
          </Group>
        </Form>
        <Verdict checking={loading} fault={error ?? (data?.ok === false ? data.fault : null)}>
          {data?.ok ? `XFOIL ${data.version} at ${data.path} solved the test case.` : ''}
        </Verdict>
      </Stack>
    </Panel>
  );
}
