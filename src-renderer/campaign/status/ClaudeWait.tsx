import { useForceUpdate } from '@mantine/hooks';
import { type JSX, useEffect } from 'react';
import { describeWait } from '../../../src-shared/campaign/wait.ts';
import { Hint } from '../../components/controls.tsx';
import { useCampaign } from '../../open-campaign/store.ts';

const TICK_MILLISECONDS = 250;

/** Counts down while a call to Claude waits to be sent again. */
export function ClaudeWait(): JSX.Element | null {
  const wait = useCampaign(({ live }) => live.wait);
  const words = describeWait(wait, Date.now());
  const waiting = words !== null;
  const redraw = useForceUpdate();
  useEffect(() => {
    if (!waiting) return;
    const timer = setInterval(redraw, TICK_MILLISECONDS);
    return () => clearInterval(timer);
  }, [waiting, redraw]);
  if (!waiting) return null;
  return <Hint role="timer">{words}.</Hint>;
}
