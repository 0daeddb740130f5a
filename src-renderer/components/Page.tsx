import { Group, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import type { JSX, ReactNode } from 'react';
import classes from './Page.module.css';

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
    <div className={classes.page} style={{ maxWidth }}>
      <div className={classes.header}>
        <Title order={1}>{title}</Title>
        <Group gap="xs" wrap="nowrap">
          {actions}
        </Group>
      </div>
      {children}
    </div>
  );
}
