import { asSolvedOnce, baselineObjective, beats, bestOf } from '../../src-shared/campaign/best.ts';
import { chosenAt, designCount } from '../../src-shared/campaign/designs.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { breaksNoKnownLimit, type Observation } from '../../src-shared/campaign/observation.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { isSolved } from '../../src-shared/flow.ts';
import { sourceOf } from '../../src-shared/problem/evaluators.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

export interface Row {
  subject: Subject;
  label: string;
  objective: number | null;
  standing: 'best' | 'to confirm' | 'pending' | Observation['outcome']['status'];
  /** Who chose it. */
  origin: string;
  lookedUp?: boolean;
  /** Why it has no result, or which limits it breaks. */
  cause?: string;
}

function chooserOf(
  { rounds }: CampaignState,
  { chosenBy, iteration, forecast }: Pick<Observation, 'chosenBy' | 'iteration' | 'forecast'>,
): string {
  if (chosenBy === 'claude' || forecast?.origin === 'claude') return 'Claude';
  if (chosenBy === 'expert') return 'you';
  const edit = chosenBy === 'optimizer' ? rounds[iteration - 1]?.answer?.edit : undefined;
  return edit?.region || edit?.hypothesis !== undefined ? 'you steered' : chosenBy;
}

function causeOf({ outcome }: Observation): string | undefined {
  if (outcome.objective === null) return outcome.cause;
  const broken = outcome.margins.filter(({ slack }) => slack < 0).map(({ label }) => label);
  if (broken.length > 0) return `Breaks the limit on ${broken.join(', ')}.`;
  return outcome.status === 'unchecked'
    ? 'The stall is solved only for a design that could be the best.'
    : undefined;
}

/** A design that leads by a hair is not the best until it is confirmed. One that leads only for lack of that does not lead. */
function standingOf(state: CampaignState, { index, outcome }: Observation): Row['standing'] {
  if (index === state.best) return 'best';
  if (outcome.status === 'unchecked' && !breaksNoKnownLimit(outcome)) return 'infeasible';
  const best = bestOf(state);
  const leads =
    beats(state.problem, outcome, best) && beats(state.problem, outcome, best && asSolvedOnce(state, best));
  return leads ? 'to confirm' : outcome.status;
}

export function rowCount(state: CampaignState): number {
  return designCount(state) + (state.baseline ? 1 : 0);
}

/** The newest design comes first, and the baseline last. */
export function placeOf(state: CampaignState, subject: Subject): number {
  return designCount(state) - (subject === 'baseline' ? 0 : subject + 1);
}

export function subjectAt(state: CampaignState, place: number): Subject {
  return place < designCount(state) ? designCount(state) - 1 - place : 'baseline';
}

export function rowOf(state: CampaignState, subject: Subject): Row {
  const space = designSpace(state.problem);
  if (subject === 'baseline') {
    const objective = baselineObjective(state);
    const isDoubted = state.baseline?.points.every(isSolved);
    const standing = objective !== null ? 'feasible' : isDoubted ? 'unconfirmed' : 'failed';
    return { subject, label: space.baseline?.name ?? '', objective, standing, origin: 'baseline' };
  }
  const chosen = chosenAt(state, subject);
  if (!chosen) return { subject, label: '', objective: null, standing: 'pending', origin: '' };
  const row = { subject, label: space.label(chosen.design), origin: chooserOf(state, chosen) };
  if (!('outcome' in chosen)) return { ...row, objective: null, standing: 'pending' };
  return {
    ...row,
    lookedUp: sourceOf(chosen.evaluation).lookedUp,
    objective: chosen.outcome.objective,
    standing: standingOf(state, chosen),
    cause: causeOf(chosen),
  };
}
