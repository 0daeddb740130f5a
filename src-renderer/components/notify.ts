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
