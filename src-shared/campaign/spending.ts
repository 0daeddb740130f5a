import { formatCost } from '../format.ts';
import type { CampaignState } from './state.ts';

/** A call that was stopped or lost counts at its greatest, and the sum is then only a bound. */
export function formatSpent({ usage, calls }: Pick<CampaignState, 'usage' | 'calls'>): string {
  return `${calls.some(({ atMost }) => atMost) ? 'at most ' : ''}${formatCost(usage.cost)}`;
}
