import { Button, EmptyState, Group, Loader, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { JSX, ReactNode } from 'react';
import classes from './States.module.css';

interface EmptyProps {
  title: string;
  /** What to do next. */
  hint: ReactNode;
  icon?: ReactNode;
  /** Buttons. */
  children?: ReactNode;
}

export function Empty({ title, hint, icon, children }: EmptyProps): JSX.Element {
  return (
    <EmptyState
      size="sm"
      classNames={{ root: classes.state, description: classes.description }}
      title={title}
      description={hint}
      icon={icon}
    >
      {children && <EmptyState.Actions>{children}</EmptyState.Actions>}
    </EmptyState>
  );
}

interface FailedProps {
  title: string;
  message: string;
  onRetry?: () => void;
  /** Further buttons. */
  children?: ReactNode;
}

export function Failed({ title, message, onRetry, children }: FailedProps): JSX.Element {
  return (
    <Empty
      title={title}
      hint={<span role="alert">{message}</span>}
      icon={<IconAlertTriangle color="var(--fw-failed)" stroke={1.5} />}
    >
      {onRetry && (
        <Button variant="default" onClick={onRetry}>
          Try again
        </Button>
      )}
      {children}
    </Empty>
  );
}

interface QueryStatusProps extends Pick<FailedProps, 'title' | 'children'> {
  query: { data: unknown; error: Error | null; refetch: () => void };
  /** What is being waited for. */
  label?: string;
}

/** Stands in for a query's data while it loads, or under `title` if it failed. */
export function QueryStatus({ query, label, ...failed }: QueryStatusProps): JSX.Element | null {
  if (query.error)
    return <Failed {...failed} message={query.error.message} onRetry={() => query.refetch()} />;
  return query.data === undefined ? <Loading label={label} /> : null;
}

export function Loading({ label = 'Loading' }: { label?: string }): JSX.Element {
  return (
    <Group className={classes.loading} justify="center" gap="xs" role="status">
      <Loader size="xs" color="var(--fw-accent)" />
      <Text size="sm" c="dimmed">
        {label}…
      </Text>
    </Group>
  );
}
