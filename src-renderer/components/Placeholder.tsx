import { Center, Text } from '@mantine/core';
import type { JSX, ReactNode } from 'react';

/** Stands in a panel that has nothing to draw, and says why. */
export function Placeholder({ children }: { children: ReactNode }): JSX.Element {
  return (
    <Center h="100%" px="md" pb="sm">
      <Text size="sm" c="dimmed" ta="center" maw={360}>
        {children}
      </Text>
    </Center>
  );
}
