import { Alert, List, Text } from '@mantine/core';
import { IconInfoCircle } from '@tabler/icons-react';
import type { JSX } from 'react';
import { formatCount } from '../../src-shared/format.ts';
import { byReason, type NotHonoured } from '../../src-shared/xoptfoil2/unused-settings.ts';
import type { Field } from './field.ts';

export function NotHonouredNotice({
  notHonoured,
}: {
  notHonoured: Field<NotHonoured[] | undefined>;
}): JSX.Element | null {
  const { value } = notHonoured;
  if (!value?.length) return null;
  return (
    <Alert
      color="region"
      icon={<IconInfoCircle size={18} />}
      title={`Not honoured: ${formatCount(value.length, 'setting')} of the Xoptfoil2 job`}
      py="sm"
      withCloseButton
      closeButtonLabel="Dismiss"
      onClose={() => notHonoured.set(undefined)}
    >
      <List size="sm" spacing={2}>
        {byReason(value).map(({ settings, reason }) => (
          <List.Item key={reason}>
            <Text span inherit fw={600}>
              {settings}.
            </Text>{' '}
            {reason}
          </List.Item>
        ))}
      </List>
    </Alert>
  );
}
