import type { Entry } from '../../src-shared/campaign/events.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';

const ITERATIONS_IN_FULL = 100;

/** The entries without the candidates of old shortlists, which make up most of a long log. */
export function briefEntries(entries: Entry[], { rounds }: CampaignState): Entry[] {
  const firstInFull = rounds.at(-ITERATIONS_IN_FULL)?.review?.seq ?? 0;
  return entries.map((entry) => {
    const { seq, event } = entry;
    if (seq >= firstInFull || !('shortlist' in event) || !event.shortlist) return entry;
    return { ...entry, event: { ...event, shortlist: { ...event.shortlist, candidates: [] } } };
  });
}
