import { formatCount, sentences } from '../format.ts';
import { evaluatorOf } from '../problem/evaluators.ts';
import { needsBaseline } from '../problem/objective.ts';
import { bestFirst } from './best.ts';
import { isWithdrawn, observationAt, pendingAt } from './designs.ts';
import { leadersOf, mayMeetBrief } from './leaders.ts';
import type { CampaignState } from './state.ts';

function whatIsSolved({ problem }: CampaignState, leaders: number): string {
  const { cheap, byHand } = evaluatorOf(problem);
  if (byHand) return 'They count again once you enter it';
  if (cheap) return 'The leaders get it, outside the budget';
  return leaders > 0
    ? `Your program is run for up to ${leaders} of them, outside the budget`
    : 'Your program is not run for them unless you ask';
}

/** Whether every design so far is known to miss the brief. */
export function leavesNoBest(state: CampaignState): boolean {
  return state.observations.length > 0 && mayMeetBrief(state).length === 0;
}

function describeSurvivors(state: CampaignState): string {
  const all = formatCount(state.observations.filter((each) => !isWithdrawn(each)).length, 'design');
  const left = mayMeetBrief(state);
  if (left.length === 0)
    return `No design meets the new limits (0 of ${all}), so there is no best until one does`;
  const isSure = left.every(({ outcome }) => outcome.status === 'feasible');
  return `${isSure ? '' : 'At most '}${left.length} of ${all} ${left.length === 1 ? 'meets' : 'meet'} the new limits`;
}

/** What a new brief does to the results at hand, in whole sentences. `leaders` is how many a command may complete. */
export function describeEffect(before: CampaignState, after: CampaignState, leaders = 0): string {
  const { observations, problem, baseline } = after;
  const wasUnchecked = (index: number): boolean =>
    observationAt(before, index)?.outcome.status === 'unchecked';
  const lacking = observations.filter(
    (each) =>
      each.lacks && !isWithdrawn(each) && !(each.outcome.status === 'unchecked' && wasUnchecked(each.index)),
  ).length;
  const withdrawn = observations.filter((each) => isWithdrawn(each) && pendingAt(before, each.index)).length;
  const isOpen =
    leadersOf(after).some(({ isRuledOut }) => !isRuledOut) || (!baseline && needsBaseline(problem));
  const leader = bestFirst(problem, observations).at(0)?.index;
  const { cheap, byHand } = evaluatorOf(problem);
  return sentences(
    observations.length > 0 && describeSurvivors(after),
    leader !== undefined &&
      !isOpen &&
      `#${leader + 1} ${leader === before.best ? 'stays the best' : 'takes the lead'}`,
    lacking > 0 && `${formatCount(lacking, 'design lacks', 'designs lack')} a result for this`,
    lacking > 0 && whatIsSolved(after, leaders),
    withdrawn > 0 &&
      `It rules out ${formatCount(withdrawn, 'design that waits', 'designs that wait')}, which the budget gets back`,
    !baseline &&
      !cheap &&
      needsBaseline(problem) &&
      `The baseline has to be ${byHand ? 'measured' : 'run'} for what it lacks, as designs are judged against it`,
    before.lock &&
      Object.keys(after.lock ?? {}).length < Object.keys(before.lock).length &&
      'A locked bound that it leaves no room for is lifted',
  );
}

const MORE_DESIGNS = 10;

/** What the app adds to a spent budget, so that the search can answer the new brief. Each is reviewed first. */
export function designsAfterChange({ remaining, problem }: CampaignState): number {
  return remaining === 0 && evaluatorOf(problem).repeatable ? MORE_DESIGNS : 0;
}

/** What applying a brief in the app would do, to the results and to the budget. */
export function previewEffect(before: CampaignState, after: CampaignState | null): string {
  const designs = designsAfterChange(before);
  return sentences(
    after && describeEffect(before, after),
    designs > 0 && `The search goes on, for up to ${designs} more designs`,
  );
}
