import { Button, Group, Text } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import type { JSX, ReactNode } from 'react';
import { messageOf } from '../../src-shared/errors.ts';

/** The notifications that mean nothing away from the screen that raised them. */
const ofThisScreen = new Set<string>();
const failures = new Set<string>();

function dismissAll(ids: Set<string>): void {
  for (const id of ids) notifications.hide(id);
  ids.clear();
}

export function dismissWithScreen(id: string): void {
  ofThisScreen.add(id);
}

export function dismissFailures(): void {
  dismissAll(failures);
}

export function leaveScreen(): void {
  dismissAll(ofThisScreen);
  dismissFailures();
}

export function notifyDone(message: string): void {
  notifications.show({ message, color: 'best' });
}

/** A button in a notification. */
export interface Offer {
  label: string;
  run(): void;
}

function withOffer(id: string, message: ReactNode, { label, run }: Offer): JSX.Element {
  function take(): void {
    notifications.hide(id);
    run();
  }
  return (
    <Group justify="space-between" gap="xs">
      {message}
      <Button size="compact-sm" variant="light" flex="none" onClick={take}>
        {label}
      </Button>
    </Group>
  );
}

/** It stays until the next action or screen, since it names a cause and a cure that take time to read. */
export function notifyFailure(title: string, error: unknown, remedy?: Offer): void {
  const text = messageOf(error);
  const styles = { description: { whiteSpace: 'pre-line', overflowWrap: 'anywhere' } } as const;
  const id = title + text;
  const message = remedy ? withOffer(id, text, remedy) : text;
  notifications.show({ id, title, message, color: 'failed', autoClose: false, styles });
  failures.add(id);
}

const UNDO_MILLISECONDS = 12_000;

/** Says what was done, and offers to take it back. Returns the notification's id. */
export function notifyUndoable(done: string, undo: () => void, label = 'Undo'): string {
  const id = randomId();
  const text = (
    <Text size="sm" lineClamp={3} flex="1 1 200px">
      {done}
    </Text>
  );
  const message = withOffer(id, text, { label, run: undo });
  return notifications.show({ id, message, color: 'baseline', autoClose: UNDO_MILLISECONDS });
}
