import { designSpace } from '../problem/space.ts';
import { allTried } from './designs.ts';
import type { Shortlist } from './forecast.ts';
import type { CampaignState } from './state.ts';

/** A test may have solved one of the options since the review opened. */
export function withoutTried(state: CampaignState, shortlist: Shortlist): Shortlist {
  const { key } = designSpace(state.problem);
  const tried = new Set(allTried(state).map(({ design }) => key(design)));
  const candidates = shortlist.candidates.filter(({ design }) => !tried.has(key(design)));
  return candidates.length === shortlist.candidates.length ? shortlist : { ...shortlist, candidates };
}
