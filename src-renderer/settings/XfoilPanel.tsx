import { Button, Group, Stack, TextInput } from '@mantine/core';
import { type JSX, useState } from 'react';
import { api, unwrap, useLoad } from '../api.ts';
import { Form } from '../components/Form.tsx';
import { Panel } from '../components/Panel.tsx';
import { useAction } from '../components/use-action.ts';
import type { SetupProps } from './setup.ts';
import { Verdict } from './Verdict.tsx';

export function XfoilPanel({ setup, onSaved }: SetupProps): JSX.Element {
  const { settings, xfoilFromEnvironment } = setup;
  const [path, setPath] = useState(settings.xfoilPath);
  const { data, error, loading, reload } = useLoad(() => unwrap(api.xfoil.$get()));
  const changed = path.trim() !== settings.xfoilPath;
  const check = useAction('The path was not saved', async () => {
    if (changed) onSaved(await unwrap(api.settings.$put({ json: { ...settings, xfoilPath: path } })));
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
              value={xfoilFromEnvironment ?? path}
              onChange={({ currentTarget }) => setPath(currentTarget.value)}
            />
            <Button type="submit" variant={changed ? 'filled' : 'default'} loading={check.busy}>
              {changed ? 'Save and check' : 'Check again'}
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
