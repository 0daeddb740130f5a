import { isEqual } from 'es-toolkit';
import { leversOf } from '../problem/levers.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import { bestSoFar } from './best.ts';
import type { Conclusion, Deliberation, Idea } from './deliberation.ts';
import { allTried } from './designs.ts';
import type { Method } from './method.ts';
import type { Observation } from './observation.ts';
import { openRound } from './rounds.ts';
import type { CampaignState } from './state.ts';
import { strategyOf } from './strategy.ts';

/** Designs between deliberations: this share of the budget, within these bounds. */
const GAP = { share: 0.25, least: 4, most: 50 };

export function gapFor(planned: number): number {
  return Math.min(GAP.most, Math.max(GAP.least, Math.ceil(GAP.share * planned)));
}

/** Whether Claude deliberates with tools, beside the built-in advisor. Otherwise it takes that one's place, as in the paper. */
export function isColleague({ problem, method }: { problem: Problem; method: Method }): boolean {
  return (
    method.advisor === 'claude' &&
    method.informed &&
    strategyOf(method).advice === 'earned' &&
    leversOf(designSpace(problem)).length > 0
  );
}

/** Whether the brief and the lock are still those that it was begun under. */
export function isCurrent(state: CampaignState, { brief, lock }: Deliberation): boolean {
  return brief === state.briefs.at(-1)?.seq && isEqual(lock, state.lock);
}

/** Under way, paused, or cut short by a kill. */
export function unfinishedDeliberation({ deliberations }: CampaignState): Deliberation | null {
  const last = deliberations.at(-1);
  return last && !last.ended ? last : null;
}

function lastConcluded(state: CampaignState): Deliberation | null {
  const last = state.deliberations.findLast(({ conclusion }) => conclusion);
  return last && isColleague(state) && isCurrent(state, last) ? last : null;
}

/** The latest, unless the brief, the lock or the advisor has changed since. */
export function standingConclusion(state: CampaignState): Conclusion | null {
  return lastConcluded(state)?.conclusion ?? null;
}

/**
 * Claude's untried designs for the open round. They are ranked with the options of the first review that opens
 * after them. Those that come during a review are offered there too, beside a shortlist that stays as it is.
 */
export function ideasOnOffer(state: CampaignState): Idea[] {
  const { ended, conclusion } = lastConcluded(state) ?? {};
  const previousReview = state.rounds.at(-2)?.review?.seq ?? 0;
  if (!ended || !conclusion || !openRound(state) || ended.seq < previousReview) return [];
  const tried = allTried(state);
  return conclusion.ideas.filter(({ design }) => !tried.some((each) => isEqual(each.design, design)));
}

/** Each of Claude's designs that has been solved, whoever chose it, and whether it was a new best. */
export function solvedIdeas(
  state: CampaignState,
): { idea: Idea; observation: Observation; improved: boolean }[] {
  const bests = new Set(bestSoFar(state));
  return state.deliberations
    .flatMap(({ conclusion }) => conclusion?.ideas ?? [])
    .flatMap((idea) => {
      const observation = state.observations.find(({ design }) => isEqual(design, idea.design));
      return observation ? { idea, observation, improved: bests.has(observation) } : [];
    });
}

export function ideaRecord(state: CampaignState): { solved: number; improved: number } {
  const solved = solvedIdeas(state);
  return { solved: solved.length, improved: solved.filter(({ improved }) => improved).length };
}
