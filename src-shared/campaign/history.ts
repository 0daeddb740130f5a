import { changeInWords, describeChange } from '../problem/describe-change.ts';
import type { Design } from '../problem/design.ts';
import { bestSoFar } from './best.ts';
import { chosenAt } from './designs.ts';
import type { Observation } from './observation.ts';
import type { Brief, CampaignState } from './state.ts';

/** A design as it was first judged, under the brief and the lock of that time. */
export interface Verdict {
  observation: Observation;
  /** The campaign as it stood when that brief or lock ended. */
  state: CampaignState;
  wasBest: boolean;
}

/** By the designs' indices. */
export function firstVerdicts(now: CampaignState): Map<number, Verdict> {
  const verdicts = new Map<number, Verdict>();
  for (const state of [...now.superseded.map((then) => ({ ...now, ...then })), now]) {
    const records = new Set(bestSoFar(state));
    for (const observation of state.observations) {
      if (verdicts.has(observation.index)) continue;
      verdicts.set(observation.index, { observation, state, wasBest: records.has(observation) });
    }
  }
  return verdicts;
}

/** A design that was chosen after the step `then`, in the variables of that step's brief. Null where those are not known. */
export function designAsOf(then: CampaignState, now: CampaignState, index: number): Design | null {
  const last = [...now.superseded, now].findLast(({ briefs }) => briefs.length === then.briefs.length);
  return (last && chosenAt({ pending: [], ...last }, index)?.design) ?? null;
}

export interface Revision extends Brief {
  /** From 1 for the first brief, so the first revision is 2. */
  number: number;
  /** A line for each difference from the brief before. */
  changes: string[];
}

/** Each change of the brief, in order. */
export function revisionsOf({ briefs }: CampaignState): Revision[] {
  return briefs.slice(1).map((brief, place) => ({
    ...brief,
    number: place + 2,
    changes: describeChange(briefs[place].problem, brief.problem).map(changeInWords),
  }));
}

export function revisionTitle({ firstDesign }: Revision): string {
  return `The brief changed ${firstDesign === 0 ? 'before the first design' : `after design #${firstDesign}`}`;
}

/** The problem as it was stated at an event. */
export function briefAt({ briefs }: CampaignState, seq: number): Brief {
  return briefs.findLast((brief) => brief.seq <= seq) ?? briefs[0];
}
