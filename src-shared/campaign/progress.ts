import { evaluatorOf } from '../problem/evaluators.ts';
import { hasOnlyTargets, needsBaseline } from '../problem/objective.ts';
import { designSpace } from '../problem/space.ts';
import { bestOf } from './best.ts';
import { designCount } from './designs.ts';
import { openRound } from './rounds.ts';
import type { CampaignState } from './state.ts';

/** What has to happen next. The loop does it, and the screens say it. */
export type Step =
  | 'solve-baseline'
  | 'enter-baseline'
  | 'propose-starts'
  | 'review-starts'
  | 'evaluate'
  | 'enter-results'
  | 'judge'
  | 'rule'
  | 'advise'
  | 'rank'
  | 'review'
  | 'choose'
  | 'finished';

export function nextStep(state: CampaignState): Step {
  const { byHand } = evaluatorOf(state.problem);
  if (lacksBaseline(state)) return byHand ? 'enter-baseline' : 'solve-baseline';
  if (state.pending.length > 0) return byHand ? 'enter-results' : 'evaluate';
  if (state.judging) return 'judge';
  if (state.tests.some(({ ruling }) => !ruling)) return 'rule';
  if (!state.startsChosen) return state.proposedStarts ? 'review-starts' : 'propose-starts';
  const round = openRound(state);
  if (!round)
    return state.remaining > 0 && !isGridSpent(state) && !hasMetTargets(state) ? 'advise' : 'finished';
  if (!round.review) return 'rank';
  return round.answer ? 'choose' : 'review';
}

/** False where the loop has nothing to do. */
export function isWork(step: Step): boolean {
  return !['review', 'review-starts', 'enter-baseline', 'enter-results', 'finished'].includes(step);
}

/** A measurement is dear, so the campaign waits for the baseline's only where the objective needs it. */
function lacksBaseline({ problem, baseline, startsChosen }: CampaignState): boolean {
  if (baseline || !problem.shape.baseline) return false;
  const { cheap, byHand, lookedUp } = evaluatorOf(problem);
  if (needsBaseline(problem) || cheap) return true;
  return !byHand && !lookedUp && !startsChosen;
}

/** `review` and `waiting` need the expert: for an answer, or for a measured result. */
export type Status = 'running' | 'review' | 'waiting' | 'paused' | 'finished';

/** The status while no process drives the campaign. */
export function restingStatus(state: CampaignState): Exclude<Status, 'running'> {
  const step = nextStep(state);
  if (step === 'finished') return 'finished';
  if (state.pause) return 'paused';
  if (step === 'review' || step === 'review-starts') return 'review';
  return step === 'enter-baseline' || step === 'enter-results' ? 'waiting' : 'paused';
}

/** Earlier results stand in for starts. */
export function startsNeeded(state: CampaignState): number {
  if (state.startsChosen) return 0;
  return Math.max(0, state.problem.budget.initial - designCount(state));
}

/** How many designs the campaign holds once its budget is spent. */
export function plannedDesigns(state: CampaignState): number {
  return designCount(state) + startsNeeded(state) + state.remaining;
}

/** A job of targets alone has nothing to gain once a confirmed design meets them all. */
export function hasMetTargets(state: CampaignState): boolean {
  return hasOnlyTargets(state.problem) && bestOf(state)?.outcome.objective === 1;
}

/** Whether every design of a stepped space has been tried. */
function isGridSpent(state: CampaignState): boolean {
  const { gridSize, holds } = designSpace(state.problem);
  if (gridSize === null || state.observations.length < gridSize) return false;
  return (
    state.observations.filter(({ design, outcome }) => outcome.status !== 'incomplete' && holds(design))
      .length >= gridSize
  );
}
