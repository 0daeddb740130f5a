import { unfinishedDeliberation } from '../../../src-shared/campaign/colleague.ts';
import type { Pause } from '../../../src-shared/campaign/events.ts';
import type { Campaign } from '../../open-campaign/store.ts';

/** A kill leaves no pause in the log. */
const CUT_SHORT: Pause = { cause: 'stopped', message: 'Claude was cut short.' };

export function isThinking({ cursor, thinking }: Campaign): boolean {
  return cursor === null && thinking !== null;
}

/** Why the deliberation on screen rests unfinished. */
export function haltOf(campaign: Campaign): Pause | null {
  const unfinished = unfinishedDeliberation(campaign.shown);
  if (!unfinished || isThinking(campaign)) return null;
  return unfinished.pause ?? (campaign.cursor === null && campaign.running === null ? CUT_SHORT : null);
}
