import { isEqual, omitBy } from 'es-toolkit';
import type { Region } from '../problem/region.ts';
import type { Belief } from './advice.ts';
import type { Edit } from './events.ts';
import { expertWords, sentencesAdded } from './expert-words.ts';
import type { Fit } from './forecast.ts';
import { problemInForce } from './lock.ts';
import type { Knowledge } from './observation.ts';
import type { CampaignState, Round } from './state.ts';

/** The round whose designs are not chosen yet, if there is one. */
export function openRound(state: CampaignState): Round | null {
  const last = state.rounds.at(-1);
  return last && last.chosen === null ? last : null;
}

/** The iteration being prepared; 0 until the starts are chosen. */
export function currentIteration(state: CampaignState): number {
  if (!state.startsChosen) return 0;
  return openRound(state)?.iteration ?? state.rounds.length + 1;
}

export function wasEdited({ answer }: Round): boolean {
  return Object.keys(answer?.edit ?? {}).length > 0;
}

const differences = new WeakMap<Region, { advised: Region; own: Region }>();

/** The same object each time, as the page redraws whenever it gets another. */
function boundsSetIn(edited: Region, advised: Region): Region {
  const known = differences.get(edited);
  if (known?.advised === advised) return known.own;
  const own = omitBy(edited, (bounds, name) => isEqual(bounds, advised[name])) as Region;
  differences.set(edited, { advised, own });
  return own;
}

/** The lock that an edit leaves: the bounds that the expert set, and none that are still the advisor's. */
export function lockAfter(round: Round, edit: Edit): Region | null {
  if (!(edit.lock ?? round.lock !== null)) return null;
  if (round.answer?.searchOnly) return edit.region ?? round.lock ?? round.advice?.region ?? {};
  if (!edit.region) return round.lock;
  // Under a lock, the review shows no bounds but the expert's.
  const own = round.lock || !round.advice ? edit.region : boundsSetIn(edit.region, round.advice.region);
  return Object.keys(own).length > 0 ? own : null;
}

/** The expert's region in a round, which no chosen design may leave unless it was typed. */
export function bindingRegion(round: Round, edit: Edit = round.answer?.edit ?? {}): Region | null {
  return lockAfter(round, edit) ?? edit.region ?? null;
}

export function beliefOf(round: Round, edit: Edit = round.answer?.edit ?? {}): Belief {
  const binding = bindingRegion(round, edit);
  return {
    hypothesis: edit.hypothesis ?? round.advice?.hypothesis ?? '',
    region: binding ?? round.advice?.region ?? {},
    advisor: round.advice?.advisor ?? null,
    expertHypothesis: edit.hypothesis !== undefined,
    expertSentences: edit.hypothesis ? sentencesAdded(round.advice?.hypothesis ?? '', edit.hypothesis) : [],
    expertRegion: binding !== null,
  };
}

/** What the expert wrote of a hypothesis, at its own review or at one whose words it carries forward. */
export function ownWords(known: Knowledge, belief = known.previousBelief): string {
  return belief ? expertWords(belief.hypothesis, [...known.expertSentences, ...belief.expertSentences]) : '';
}

/** Only a new fit needs the previous one, to start from. */
export function knowledgeOf(state: CampaignState, previousFit: Fit | null = null): Knowledge {
  const closed = openRound(state) ? state.rounds.slice(0, -1) : state.rounds;
  const previous = closed.at(-1);
  return {
    problem: problemInForce(state),
    method: state.method,
    iteration: currentIteration(state),
    baseline: state.baseline?.points ?? null,
    observations: state.observations.filter(({ outcome }) => outcome.status !== 'incomplete'),
    best: state.best,
    firstUnderBrief: state.superseded.at(-1)?.observations.length ?? 0,
    previousFit,
    previousBelief: previous ? beliefOf(previous) : null,
    expertSentences: closed.flatMap((round) => beliefOf(round).expertSentences),
    pastAdvice: [
      ...closed.flatMap(({ iteration, advice }) =>
        advice?.advisor === 'claude' ? [{ iteration, region: advice.region }] : [],
      ),
      ...state.deliberations.flatMap(({ iteration, conclusion }) =>
        conclusion && iteration <= closed.length ? [{ iteration, region: conclusion.region }] : [],
      ),
    ],
  };
}
