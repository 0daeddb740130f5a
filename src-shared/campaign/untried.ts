import type { Design } from '../problem/design.ts';
import { designSpace } from '../problem/space.ts';
import { allTried } from './designs.ts';
import type { Shortlist } from './forecast.ts';
import type { CampaignState } from './state.ts';

/** The index under which this very design was tried. Drags ask, and writing out every design's key would hold them up. */
export function triedAs(state: CampaignState, design: Design): number | undefined {
  const { variables } = designSpace(state.problem);
  return allTried(state).find((each) => variables.every(({ name }) => each.design[name] === design[name]))
    ?.index;
}

/** A test may have solved one of the options since the review opened. */
export function withoutTried(state: CampaignState, shortlist: Shortlist): Shortlist {
  const candidates = shortlist.candidates.filter(({ design }) => triedAs(state, design) === undefined);
  return candidates.length === shortlist.candidates.length ? shortlist : { ...shortlist, candidates };
}
