import { Button, Menu } from '@mantine/core';
import { IconChevronDown } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { Link } from 'wouter';
import { Hint } from '../components/controls.tsx';
import { examplesQuery } from '../queries.ts';

/** Fills the form from one of the bundled examples. */
export function Templates(): JSX.Element {
  const examples = useQuery(examplesQuery).data;
  return (
    <Menu position="bottom-end" width={420}>
      <Menu.Target>
        <Button variant="default" rightSection={<IconChevronDown size={14} />} disabled={!examples}>
          Templates
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {examples?.map(({ id, problem }) => (
          <Menu.Item key={id} component={Link} href={`/new?example=${id}`}>
            {problem.name}
            <Hint>{problem.description}</Hint>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
