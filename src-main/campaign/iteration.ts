import { takeRightWhile } from 'es-toolkit';
import type { Advice } from '../../src-shared/campaign/advice.ts';
import { bestFirst, underLock } from '../../src-shared/campaign/best.ts';
import { ideasOnOffer, isColleague, standingConclusion } from '../../src-shared/campaign/colleague.ts';
import type { Choice, Edit } from '../../src-shared/campaign/events.ts';
import { underBrief } from '../../src-shared/campaign/fold/brief.ts';
import type { Candidate, Fit, Shortlist } from '../../src-shared/campaign/forecast.ts';
import { clashingAxes, limitingLock, lockedVariables } from '../../src-shared/campaign/lock.ts';
import { usesAdvisor } from '../../src-shared/campaign/method.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { beliefOf, bindingRegion, knowledgeOf, lockAfter } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState, Round } from '../../src-shared/campaign/state.ts';
import { withoutTried } from '../../src-shared/campaign/untried.ts';
import { UserError } from '../../src-shared/errors.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { needsBaseline } from '../../src-shared/problem/objective.ts';
import { onAxesOf, type Region } from '../../src-shared/problem/region.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import { withIdeas } from './colleague/ideas.ts';
import { advisorOf, consultation } from './consult.ts';
import type { CampaignLog } from './log.ts';
import { Halt, type LoopContext } from './loop-context.ts';

const MAX_FAILURES_IN_A_ROW = 5;
const NO_CANDIDATES: Shortlist = { candidates: [], fellBack: false, record: null };

export function latestFit(log: CampaignLog, { rounds, briefs } = log.state): Fit | undefined {
  const round = rounds.at(-1);
  return round && briefs.every(({ seq }) => seq < round.seq) ? log.attached('fit', round) : undefined;
}

export async function advise(context: LoopContext): Promise<void> {
  const { log, optimizer } = context;
  haltOnRepeatedFailure(log.state);
  const fit = await optimizer.fit(knowledgeOf(log.state, latestFit(log)));
  log.appendWith({ type: 'advice-given', advice: await adviceFor(context, fit) }, { fit });
}

/** Starts are chosen blind, so the search first gets its own tries, up to half of the budget, to steer clear. */
function haltOnRepeatedFailure({ failuresCountFrom, observations, problem }: CampaignState): void {
  const failures = takeRightWhile(
    observations,
    ({ index, outcome, chosenBy }) =>
      index >= failuresCountFrom && outcome.status === 'failed' && chosenBy !== 'imported',
  );
  const last = failures.at(-1)?.outcome;
  if (failures.length < MAX_FAILURES_IN_A_ROW || last?.status !== 'failed' || evaluatorOf(problem).byHand)
    return;
  const tries = failures.filter(({ iteration }) => iteration > 0).length;
  if (tries < Math.min(MAX_FAILURES_IN_A_ROW, Math.floor(problem.budget.iterations / 2))) return;
  throw new Halt(
    'failures',
    `The last ${failures.length} designs all failed. The latest cause: ${last.cause}`,
  );
}

async function adviceFor(context: LoopContext, fit: Fit): Promise<Advice | null> {
  const { method, rounds, problem } = context.log.state;
  if (!usesAdvisor(method)) return null;
  const previous = rounds.at(-1);
  if (previous?.advice && !method.updateHypothesis) {
    const { hypothesis, region } = beliefOf(previous);
    return { ...previous.advice, hypothesis, region: onAxesOf(designSpace(problem), region) };
  }
  return (await advisorOf(context)).advise(consultation(context, fit));
}

/** A draft is judged at once, so its best is the leader that would then be confirmed. */
export function knowledgeUnderDraft(state: CampaignState): Knowledge {
  return { ...knowledgeOf(state), best: bestFirst(state.problem, state.observations).at(0)?.index ?? null };
}

/**
 * The shortlist under an edit, from the surrogate alone: what the expert sees while editing.
 * With `brief`, it is under that problem in place of the one in force.
 */
export async function surrogateShortlist(
  optimizer: OptimizerPort,
  log: CampaignLog,
  round: Round,
  edit: Edit,
  brief?: Problem,
): Promise<Shortlist> {
  const lock = lockAfter(round, edit);
  if (lock && clashingAxes(log.state.problem, lock).length > 0) return NO_CANDIDATES;
  const relocked = underLock(log.state, lock);
  const state = brief ? underBrief(relocked, brief) : relocked;
  if (!state.baseline && needsBaseline(state.problem))
    throw new UserError(
      'The baseline has to be solved under that brief before it has any options.',
      'unavailable',
    );
  const known = state === log.state ? knowledgeOf(state) : knowledgeUnderDraft(state);
  const fit = brief ? await optimizer.fit(known) : log.attached('fit', round);
  return optimizer.shortlist(known, fit, {
    advised: edit.region ?? advisedRegion(state, round),
    binding: searchRegion(state, edit),
  });
}

/** Beside a colleague, the built-in advisor's region is only the surrogate's own. */
function advisedRegion(state: CampaignState, round: Round): Region | null {
  if (!isColleague(state)) return round.advice?.region ?? null;
  const region = standingConclusion(state)?.region ?? {};
  return Object.keys(region).length > 0 ? region : null;
}

/** What binds the search beyond the problem in force, which has the locked features already. */
function searchRegion(state: CampaignState, edit: Edit): Region | null {
  const region = limitingLock(state) ? lockedVariables(state) : (state.lock ?? edit.region ?? {});
  return Object.keys(region).length > 0 ? region : null;
}

async function rankedShortlist(context: LoopContext, round: Round, edit: Edit): Promise<Shortlist> {
  const { state } = context.log;
  const shortlist = await surrogateShortlist(context.optimizer, context.log, round, edit);
  if (!usesAdvisor(state.method) || shortlist.candidates.length === 0) return shortlist;
  const designs = shortlist.candidates.map(({ design }) => design);
  const advisor = await advisorOf(context);
  const fit = context.log.attached('fit', round);
  const predictions = await advisor.predict(consultation(context, fit), beliefOf(round, edit), designs);
  return predictions ? context.optimizer.blend(knowledgeOf(state), fit, shortlist, predictions) : shortlist;
}

export async function openReview(context: LoopContext, round: Round): Promise<void> {
  const shortlist = await withIdeas(context, round, await rankedShortlist(context, round, {}));
  context.log.appendWith({ type: 'review-opened' }, { shortlist });
}

/** With nothing to accept, only an edit can move the campaign on. */
export function haltIfExhausted(round: Round, shortlist: Shortlist): void {
  if (shortlist.candidates.length > 0) return;
  throw new Halt(
    'exhausted',
    bindingRegion(round)
      ? 'No untried design is left in your region. Widen it or unlock it to go on.'
      : 'No untried design that meets the geometric limits is left.',
  );
}

/** The shortlist under an edit, where it differs. The advisor is asked only if its ranking picks a design. */
async function shortlistAfter(
  context: LoopContext,
  round: Round,
  edit: Edit,
  optimizerChooses: boolean,
): Promise<Shortlist | undefined> {
  const regionChanged = bindingRegion(round, edit) !== round.lock;
  const wordsRank = edit.hypothesis !== undefined && !isColleague(context.log.state);
  if (optimizerChooses && (regionChanged || wordsRank)) return rankedShortlist(context, round, edit);
  return regionChanged ? surrogateShortlist(context.optimizer, context.log, round, edit) : undefined;
}

function choicesFrom(candidates: Candidate[]): Choice[] {
  return candidates.map(({ design, ...forecast }) => ({
    design,
    chosenBy: forecast.origin === 'claude' ? 'claude' : 'optimizer',
    forecast,
  }));
}

export async function choose(
  context: LoopContext,
  round: Round,
  reviewed: Shortlist,
  edit: Edit,
): Promise<void> {
  const { method, remaining, problem } = context.log.state;
  const count = Math.min(method.batchSize, remaining);
  const reranked = await shortlistAfter(context, round, edit, count > (edit.design ? 1 : 0));

  const space = designSpace(problem);
  const untried = (shortlist: Shortlist): Candidate[] =>
    withoutTried(context.log.state, shortlist).candidates;
  let choices = choicesFrom(untried(reranked ?? reviewed));
  if (edit.design) {
    const picked = space.key(edit.design);
    const offered = choicesFrom([...reviewed.candidates, ...ideasOnOffer(context.log.state)]);
    const listed = [...choices, ...offered].find(({ design }) => space.key(design) === picked);
    const others = choices.filter((choice) => choice !== listed);
    choices = [{ design: edit.design, chosenBy: 'expert', forecast: listed?.forecast ?? null }, ...others];
  }
  // The review opens again, so that the expert can answer it otherwise.
  if (choices.length === 0)
    return untried(reviewed).length === reviewed.candidates.length
      ? context.log.appendWith({ type: 'review-opened' }, { shortlist: reviewed })
      : openReview(context, round);
  context.log.appendWith(
    { type: 'designs-chosen', choices: choices.slice(0, count), reranked: reranked !== undefined },
    { shortlist: reranked },
  );
}
