import { Button, Group, Text } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { messageOf } from '../../src-shared/errors.ts';

export function notifyDone(message: string): void {
  notifications.show({ message, color: 'best' });
}

/** It stays until dismissed, since it names a cause and a cure that take time to read. */
export function notifyFailure(title: string, error: unknown): void {
  const message = messageOf(error);
  const styles = { description: { whiteSpace: 'pre-line', overflowWrap: 'anywhere' } } as const;
  notifications.show({ id: title + message, title, message, color: 'failed', autoClose: false, styles });
}

const UNDO_MILLISECONDS = 12_000;

/** Says what was done, and offers to take it back. */
export function notifyUndoable(message: string, undo: () => void): void {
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
}
