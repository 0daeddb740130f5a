import { Badge } from '@mantine/core';
import type { JSX } from 'react';
import type { Status } from '../../src-shared/campaign/progress.ts';
import type { Tone } from '../../src-shared/palette.ts';

export const STATUSES: Record<Status, { label: string; tone: Tone }> = {
  running: { label: 'Running', tone: 'latest' },
  review: { label: 'Needs review', tone: 'region' },
  waiting: { label: 'Needs a result', tone: 'region' },
  paused: { label: 'Paused', tone: 'baseline' },
  finished: { label: 'Finished', tone: 'best' },
};

const HALTED = { label: 'Needs a fix', tone: 'failed' } as const;

/** `faulty` tells a pause that a failure caused from one that was asked for. */
export function StatusBadge({ status, faulty }: { status: Status; faulty?: boolean }): JSX.Element {
  const { label, tone } = status === 'paused' && faulty ? HALTED : STATUSES[status];
  return <Badge color={tone}>{label}</Badge>;
}
