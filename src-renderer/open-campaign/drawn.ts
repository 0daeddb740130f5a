import { observationAt } from '../../src-shared/campaign/designs.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { bestOrNearest, rankName } from '../../src-shared/campaign/nearest.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { sectionOf } from '../../src-shared/campaign/subject.ts';
import type { Outline } from '../../src-shared/figure/section.ts';
import type { Tone } from '../../src-shared/palette.ts';

export interface Drawn {
  subject: Subject;
  name: string;
  color: Tone;
}

/** The baseline, the best, and last the design in focus: the selected one, or the latest, or in the end the result. */
export function drawnSubjects(state: CampaignState, selected: Subject | null): Drawn[] {
  const { problem, best, observations, pending } = state;
  const latest = (observations.at(-1) ?? pending[0])?.index ?? null;
  const result = nextStep(state) === 'finished' ? bestOrNearest(state) : null;
  const focus = selected ?? result?.index ?? latest;
  const all: Drawn[] = [];
  if (problem.shape.baseline) all.push({ subject: 'baseline', name: 'Baseline', color: 'baseline' });
  if (best !== null) all.push({ subject: best, name: 'Best', color: 'best' });
  if (typeof focus === 'number' && focus !== best) {
    const name =
      selected !== null
        ? 'Selected'
        : result
          ? rankName(state)
          : observationAt(state, focus)
            ? 'Latest'
            : 'Next';
    all.push({ subject: focus, name, color: 'latest' });
  }
  return all.toSorted((one, other) => Number(one.subject === focus) - Number(other.subject === focus));
}

/** The last is in focus. A flap stands as it does at `point`, or else neutral. */
export function outlinesOf(state: CampaignState, drawn: Drawn[], point?: number): Outline[] {
  return drawn.map((each) => ({
    ...each,
    section: sectionOf(state, each.subject, point).section,
    dashed: typeof each.subject === 'number' && !observationAt(state, each.subject),
    filled: each === drawn.at(-1),
    camberLine: each === drawn.at(-1),
  }));
}
