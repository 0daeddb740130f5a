import type { Subject } from '../../src-shared/campaign/events.ts';
import { bestOrNearest } from '../../src-shared/campaign/nearest.ts';
import { useCampaign } from './store.ts';

/** The design in focus: the one picked out, else the best or the nearest, the latest or the baseline. */
export function useSubject(): Subject | null {
  return useCampaign(
    ({ selected, shown }) =>
      selected ??
      bestOrNearest(shown)?.index ??
      shown.observations.at(-1)?.index ??
      (shown.problem.shape.baseline ? 'baseline' : (shown.pending[0]?.index ?? null)),
  );
}
