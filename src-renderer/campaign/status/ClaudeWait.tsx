import { useForceUpdate, useInterval } from '@mantine/hooks';
import type { JSX } from 'react';
import { describeWait } from '../../../src-shared/campaign/wait.ts';
import { Hint } from '../../components/controls.tsx';
import { useCampaign } from '../../open-campaign/store.ts';

const TICK_MILLISECONDS = 250;

/** Counts down while a call to Claude waits to be sent again. */
export function ClaudeWait(): JSX.Element | null {
  const wait = useCampaign(({ live }) => live.wait);
  const words = describeWait(wait, Date.now());
  const redraw = useForceUpdate();
  useInterval(() => words !== null && redraw(), TICK_MILLISECONDS, { autoInvoke: true });
  if (words === null) return null;
  return <Hint role="timer">{words}.</Hint>;
}
