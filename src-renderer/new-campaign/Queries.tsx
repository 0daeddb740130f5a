import { Text } from '@mantine/core';
import type { JSX } from 'react';
import { problemQueries } from '../../src-shared/problem/queries.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';

/** What the problem says that was probably not meant. It holds nothing up. */
export function Queries({ problem }: { problem: Problem }): JSX.Element[] {
  return problemQueries(problem).map((query) => (
    <Text key={query} size="xs" c="region" role="note">
      {query}
    </Text>
  ));
}
