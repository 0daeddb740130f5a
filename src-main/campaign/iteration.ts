import type { Advice } from '../../src-shared/campaign/advice.ts';
import type { Choice, Edit } from '../../src-shared/campaign/events.ts';
import type { Fit, Shortlist } from '../../src-shared/campaign/forecast.ts';
import { usesAdvisor } from '../../src-shared/campaign/method.ts';
import { beliefOf, bindingRegion, knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState, Round } from '../../src-shared/campaign/state.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import { advisorOf, consultation } from './consult.ts';
import { Halt, type Run } from './run.ts';

const MAX_FAILURES_IN_A_ROW = 5;

export async function advise(run: Run): Promise<void> {
  haltOnRepeatedFailure(run.log.state);
  const fit = await run.optimizer.fit(knowledgeOf(run.log.state));
  run.log.append({ type: 'advice-given', fit, advice: await adviceFor(run, fit) });
}

function haltOnRepeatedFailure({ failuresInARow, observations, problem }: CampaignState): void {
  const last = observations.at(-1)?.outcome;
  if (failuresInARow < MAX_FAILURES_IN_A_ROW || last?.status !== 'failed' || problem.evaluator === 'manual')
    return;
  throw new Halt(
    'failures',
    `The last ${failuresInARow} designs all failed. The latest cause: ${last.cause}`,
  );
}

async function adviceFor(run: Run, fit: Fit): Promise<Advice | null> {
  const { method, rounds } = run.log.state;
  if (!usesAdvisor(method)) return null;
  const previous = rounds.at(-1);
  if (previous?.advice && !method.updateHypothesis) {
    const { hypothesis, region } = beliefOf(previous);
    return { ...previous.advice, hypothesis, region };
  }
  return (await advisorOf(run)).advise(consultation(run, fit));
}

/** The shortlist under an edit, from the surrogate alone: what the expert sees while editing. */
export async function surrogateShortlist(
  optimizer: OptimizerPort,
  state: CampaignState,
  round: Round,
  edit: Edit,
): Promise<Shortlist> {
  const binding = bindingRegion(round, edit);
  const advised = edit.region ?? round.advice?.region ?? null;
  return optimizer.shortlist(knowledgeOf(state), round.fit, { advised, binding });
}

async function rankedShortlist(run: Run, round: Round, edit: Edit): Promise<Shortlist> {
  const { state } = run.log;
  const shortlist = await surrogateShortlist(run.optimizer, state, round, edit);
  if (!usesAdvisor(state.method) || shortlist.candidates.length === 0) return shortlist;
  const designs = shortlist.candidates.map(({ design }) => design);
  const advisor = await advisorOf(run);
  const predictions = await advisor.predict(consultation(run, round.fit), beliefOf(round, edit), designs);
  return predictions ? run.optimizer.blend(knowledgeOf(state), round.fit, shortlist, predictions) : shortlist;
}

export async function openReview(run: Run, round: Round): Promise<void> {
  run.log.append({ type: 'review-opened', shortlist: await rankedShortlist(run, round, {}) });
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
  run: Run,
  round: Round,
  edit: Edit,
  optimizerChooses: boolean,
): Promise<Shortlist | undefined> {
  const regionChanged = bindingRegion(round, edit) !== round.lock;
  if (optimizerChooses && (regionChanged || edit.hypothesis !== undefined))
    return rankedShortlist(run, round, edit);
  return regionChanged ? surrogateShortlist(run.optimizer, run.log.state, round, edit) : undefined;
}

function choicesFrom({ candidates }: Shortlist): Choice[] {
  return candidates.map(({ design, ...forecast }) => ({ design, chosenBy: 'optimizer', forecast }));
}

export async function choose(run: Run, round: Round, reviewed: Shortlist, edit: Edit): Promise<void> {
  const { method, remaining, problem } = run.log.state;
  const count = Math.min(method.batchSize, remaining);
  const reranked = await shortlistAfter(run, round, edit, count > (edit.design ? 1 : 0));

  let choices = choicesFrom(reranked ?? reviewed);
  if (edit.design) {
    const space = designSpace(problem);
    const picked = space.key(edit.design);
    const listed = [...choices, ...choicesFrom(reviewed)].find(({ design }) => space.key(design) === picked);
    const others = choices.filter((choice) => choice !== listed);
    choices = [{ design: edit.design, chosenBy: 'expert', forecast: listed?.forecast ?? null }, ...others];
  }
  // The review opens again, so that the expert can answer it otherwise.
  if (choices.length === 0) return run.log.append({ type: 'review-opened', shortlist: reviewed });
  run.log.append({ type: 'designs-chosen', choices: choices.slice(0, count), shortlist: reranked });
}
