import { Group, Loader, Text } from '@mantine/core';
import { IconAlertTriangle, IconCircleCheck } from '@tabler/icons-react';
import type { JSX } from 'react';

interface VerdictProps {
  checking: boolean;
  fault?: string;
  /** What to say when there is no fault. */
  children: string;
}

/** How a check came out, in one line. */
export function Verdict({ checking, fault, children }: VerdictProps): JSX.Element {
  const Icon = fault ? IconAlertTriangle : IconCircleCheck;
  return (
    <Group
      gap={6}
      wrap="nowrap"
      align="flex-start"
      role="status"
      c={checking ? 'dimmed' : fault ? 'failed' : 'best'}
    >
      {checking ? <Loader size={16} color="currentColor" /> : <Icon size={16} />}
      <Text size="xs" flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
        {checking ? 'Checking…' : (fault ?? children)}
      </Text>
    </Group>
  );
}
