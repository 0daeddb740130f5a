import { Alert, Text } from '@mantine/core';
import type { JSX } from 'react';

/** Values to look at again. With `refused`, they cannot be true, and so cannot be saved. */
export function Doubts({
  texts,
  refused = false,
}: {
  texts: string[];
  refused?: boolean;
}): JSX.Element | null {
  if (texts.length === 0) return null;
  return (
    <Alert
      color={refused ? 'failed' : 'region'}
      p="xs"
      title={refused ? 'This cannot be saved' : 'Check these values'}
    >
      {texts.map((text) => (
        <Text key={text} size="xs">
          {text}
        </Text>
      ))}
    </Alert>
  );
}
