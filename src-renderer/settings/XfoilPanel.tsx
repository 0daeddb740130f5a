import { Button, Group, Stack, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import type { Setup } from '../../src-main/api/routes/settings.ts';
import { api, unwrap } from '../api.ts';
import { Form } from '../components/Form.tsx';
import { Panel } from '../components/Panel.tsx';
import { queryClient, showSetup, xfoilQuery } from '../queries.ts';
import { useEdits } from './use-edits.ts';
import { Verdict } from './Verdict.tsx';

export function XfoilPanel({ setup }: { setup: Setup }): JSX.Element {
  const { settings, xfoilFromEnvironment } = setup;
  const { values, isChanged, edit, clear } = useEdits(settings);
  const { data, error, isFetching } = useQuery(xfoilQuery);
  const check = useMutation({
    meta: { failure: 'The path was not saved' },
    mutationFn: async () => {
      if (isChanged) showSetup(await unwrap(api.settings.$put({ json: { xfoilPath: values.xfoilPath } })));
      clear();
      void queryClient.resetQueries(xfoilQuery);
    },
  });
  return (
    <Panel
      title="XFOIL"
      note={xfoilFromEnvironment && 'FOILWRIGHT_XFOIL sets the path. Unset it to choose one here.'}
    >
      <Stack gap="xs">
        <Form onSubmit={check.mutate}>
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
            <Button type="submit" variant={isChanged ? 'filled' : 'default'} loading={check.isPending}>
              {isChanged ? 'Save and check' : 'Check again'}
            </Button>
          </Group>
        </Form>
        <Verdict checking={isFetching} fault={data?.ok === false && !error ? data.fault : error?.message}>
          {data?.ok ? `XFOIL ${data.version} at ${data.path} solved the test case.` : ''}
        </Verdict>
      </Stack>
    </Panel>
  );
}
