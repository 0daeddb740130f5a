import { Button, Group, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { messageOf } from '../../src-shared/errors.ts';

/** The notifications that mean nothing away from the screen that raised them. */
const ofThisScreen = new Set<string>();

export function dismissWithScreen(id: string): void {
  ofThisScreen.add(id);
}

export function leaveScreen(): void {
  for (const id of ofThisScreen) notifications.hide(id);
  ofThisScreen.clear();
}

export function notifyDone(message: string): void {
  notifications.show({ message, color: 'best' });
}

/** It stays until dismissed or its screen is left, since it names a cause and a cure that take time to read. */
export function notifyFailure(title: string, error: unknown): void {
  const message = messageOf(error);
  const styles = { description: { whiteSpace: 'pre-line', overflowWrap: 'anywhere' } } as const;
  const id = title + message;
  notifications.show({ id, title, message, color: 'failed', autoClose: false, styles });
  dismissWithScreen(id);
}

const UNDO_MILLISECONDS = 12_000;

/** Says what was done, and offers to take it back. Returns the notification's id. */
export function notifyUndoable(message: string, undo: () => void): string {
  const id: string = notifications.show({
    color: 'baseline',
    autoClose: UNDO_MILLISECONDS,
    message: (
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" lineClamp={2}>
          {message}
        </Text>
        <Button
          size="compact-sm"
          variant="light"
          flex="none"
          onClick={() => {
            notifications.hide(id);
            undo();
          }}
        >
          Undo
        </Button>
      </Group>
    ),
  });
  return id;
}
