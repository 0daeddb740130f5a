import { Group, Stack, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { JSX, ReactNode } from 'react';

interface PageProps {
  title: string;
  actions?: ReactNode;
  maxWidth?: number;
  children: ReactNode;
}

/** A centred, scrolling screen with a heading. */
export function Page({ title, actions, maxWidth = 1440, children }: PageProps): JSX.Element {
  useDocumentTitle(`${title} – Foilwright`);
  return (
    <Stack maw={maxWidth} mx="auto" px={24} pt={20} pb={32}>
      <Group justify="space-between" wrap="nowrap" mih={36}>
        <Title order={1}>{title}</Title>
        <Group gap="xs" wrap="nowrap">
          {actions}
        </Group>
      </Group>
      {children}
    </Stack>
  );
}
