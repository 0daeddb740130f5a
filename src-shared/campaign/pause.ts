import type { Pause } from './events.ts';

/** Whether another advisor, model or cap may lift the pause. */
export function waitsOnClaude(pause: Pause | null): boolean {
  return pause?.cause === 'advisor' || pause?.cause === 'spending-cap';
}
