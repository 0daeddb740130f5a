import { observationAt } from '../../../src-shared/campaign/designs.ts';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import { nextStep } from '../../../src-shared/campaign/progress.ts';
import { designOf, subjectName } from '../../../src-shared/campaign/subject.ts';
import type { Styled } from '../../../src-shared/figure/section.ts';
import type { Design } from '../../../src-shared/problem/design.ts';
import { useCampaign } from '../../open-campaign/store.ts';
import { useShownNext } from '../review/live-shortlist.tsx';

/** The one design that is set against the best. */
export interface Challenger extends Styled {
  design: Design;
  /** Its number, once it is solved. */
  index: number | null;
}

const UNSOLVED = { color: 'predicted', dashed: true, index: null } as const;

/** The option under the pointer, else the selected design, else the next, else the latest while the search goes on. */
export function useChallenger(): Challenger | null {
  const shown = useCampaign((campaign) => campaign.shown);
  const selected = useCampaign((campaign) => campaign.selected);
  const glanced = useCampaign((campaign) => campaign.glanced);
  const next = useShownNext();
  if (glanced) return { ...UNSOLVED, name: glanced === next ? 'Next' : 'Option', design: glanced };
  if (next && selected === null) return { ...UNSOLVED, name: 'Next', design: next };
  const latest =
    nextStep(shown) === 'finished' ? null : (shown.observations.at(-1) ?? shown.pending[0])?.index;
  const index = selected ?? latest;
  if (typeof index !== 'number' || index === bestOrNearest(shown)?.index) return null;
  const named = { name: subjectName(index), design: designOf(shown, index) as Design };
  return observationAt(shown, index) ? { ...named, color: 'latest', index } : { ...named, ...UNSOLVED };
}
