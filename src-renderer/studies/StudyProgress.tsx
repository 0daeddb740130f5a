import { Badge, Progress } from '@mantine/core';
import type { JSX } from 'react';
import type { StudyStatus } from '../../src-main/api/studies.ts';
import { formatCount } from '../../src-shared/format.ts';
import { StatusBadge } from '../components/StatusBadge.tsx';

type Counts = Pick<StudyStatus, 'name' | 'runs' | 'finished' | 'failed'>;

export function runsDone({ finished, runs }: Counts): string {
  return `${formatCount(finished)} of ${formatCount(runs)}`;
}

export function RunsBar({ name, runs, finished, failed }: Counts): JSX.Element {
  return (
    <Progress.Root size="sm" bg="var(--fw-sunken)">
      <Progress.Section
        value={(100 * finished) / runs}
        color="var(--fw-accent)"
        aria-label={`Finished runs of ${name}`}
      />
      {failed > 0 && (
        <Progress.Section
          value={(100 * failed) / runs}
          color="var(--fw-failed)"
          aria-label={`Failed runs of ${name}`}
        />
      )}
    </Progress.Root>
  );
}

export function StudyBadge({ running, runs, finished, failed, fault, spent }: StudyStatus): JSX.Element {
  if (running) return <StatusBadge status="running" />;
  if (finished === runs) return <StatusBadge status="finished" />;
  if (failed > 0) return <Badge color="failed">Model failed</Badge>;
  return finished > 0 || spent > 0 || fault ? (
    <StatusBadge status="paused" />
  ) : (
    <Badge color="neutral">Not started</Badge>
  );
}
