import type { NamedSection } from '../airfoil/section.ts';
import { UserError } from '../errors.ts';
import type { Evaluation } from '../evaluation.ts';
import type { Condition, FlowCase } from '../flow.ts';
import type { Design } from '../problem/design.ts';
import { operatingPoints } from '../problem/operating-points.ts';
import { designSpace } from '../problem/space.ts';
import { chosenAt, observationAt, pendingAt } from './designs.ts';
import type { Subject } from './events.ts';
import type { CampaignState } from './state.ts';

/** Null for the baseline. */
export function designOf(state: CampaignState, subject: Subject): Design | null {
  if (subject === 'baseline') {
    if (state.problem.shape.baseline) return null;
    throw new UserError('This problem has no baseline.', 'not-found');
  }
  const held = chosenAt(state, subject);
  if (!held) throw new UserError(`The campaign has no design #${subject + 1}.`, 'not-found');
  return held.design;
}

/** The very outline that was solved. With `point`, an index, the flap stands as it does there. */
export function sectionOf(state: CampaignState, subject: Subject, point?: number): NamedSection {
  const space = designSpace(state.problem);
  const design = designOf(state, subject);
  const neutral = design
    ? { name: `${state.name} #${Number(subject) + 1}`, section: space.section(design) }
    : (space.baseline as NamedSection);
  return {
    name: neutral.name,
    section: point === undefined ? neutral.section : casesOf(state, subject)[point].section,
  };
}

export function conditionsOf(state: CampaignState, subject: Subject): Condition[] {
  const { conditions, neutral } = operatingPoints(state.problem);
  return conditions(designOf(state, subject) ?? { ...neutral, ...state.baselineSettings });
}

/** What a solver is asked at each operating point. */
export function casesOf(state: CampaignState, subject: Subject): FlowCase[] {
  const space = designSpace(state.problem);
  const design = designOf(state, subject);
  return design ? space.cases(design) : space.baselineCases(state.baselineSettings ?? {});
}

/** Null while it has no result. */
export function evaluationOf(state: CampaignState, subject: Subject): Evaluation | null {
  if (subject === 'baseline') return state.baseline;
  return observationAt(state, subject)?.evaluation ?? pendingAt(state, subject)?.known ?? null;
}

export function subjectName(subject: Subject): string {
  return subject === 'baseline' ? 'Baseline' : `#${subject + 1}`;
}

/** For the middle of a sentence. */
export function subjectPhrase(subject: Subject): string {
  return subject === 'baseline' ? 'the baseline' : `design #${subject + 1}`;
}

export function isUnchecked(state: CampaignState, subject: Subject): boolean {
  return subject !== 'baseline' && observationAt(state, subject)?.outcome.status === 'unchecked';
}
