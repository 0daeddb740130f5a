import { isEqual, once } from 'es-toolkit';
import { isColleague, isCurrent, unfinishedDeliberation } from '../../../src-shared/campaign/colleague.ts';
import { bestOrNearest } from '../../../src-shared/campaign/nearest.ts';
import { knowledgeOf } from '../../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../../src-shared/campaign/state.ts';
import { UserError } from '../../../src-shared/errors.ts';
import { closingCheck } from '../check.ts';
import { latestFit } from '../iteration.ts';
import type { LoopContext } from '../loop-context.ts';
import { pauseFor } from '../pause.ts';
import { closingPrices } from '../prices.ts';
import { allowanceFor, hasNews, hasNothingToChoose } from './allowance.ts';
import type { Desk } from './desk.ts';
import { dossierOf, systemFor } from './dossier.ts';
import { referenceOf } from './predictions.ts';
import { untilStopped } from './stoppable.ts';
import { takeTurns } from './turns.ts';

export function requireColleague(state: CampaignState): void {
  if (!isColleague(state))
    throw new UserError(
      'Claude deliberates only where it advises on a free form, under the automatic strategy.',
    );
  referenceOf(state);
}

/** Whether to deliberate unasked. At a review, one that is paused waits for the expert. */
export function wantsDeliberation({
  log: { state },
  thinking,
  attended = false,
}: Pick<LoopContext, 'log' | 'thinking' | 'attended'>): boolean {
  const isBusy = typeof thinking?.read() === 'string';
  if (isBusy || !isColleague(state) || state.withoutAdvisor || !bestOrNearest(state)) return false;
  const unfinished = unfinishedDeliberation(state);
  return (unfinished !== null && !(attended && unfinished.pause)) || hasNews(state, attended);
}

/** Returns false where the brief has changed meanwhile. */
async function begin(desk: Desk): Promise<boolean> {
  const { log, signal, timeLimit } = desk;
  const { briefs, lock } = log.state;
  const isUnchanged = (): boolean =>
    log.state.briefs.length === briefs.length && isEqual(log.state.lock, lock);
  if (timeLimit?.allowsCheck ?? true) await closingPrices(desk, closingCheck(desk));
  signal.throwIfAborted();
  if (!isUnchanged()) return false;
  const { state } = log;
  const allowance = allowanceFor(state);
  const prompt = await dossierOf(desk, state, allowance);
  signal.throwIfAborted();
  if (!isUnchanged()) return false;
  log.appendWith(
    { type: 'deliberation-begun', allowance },
    { transcript: { system: systemFor(state), prompt, reply: '' } },
  );
  return true;
}

/** Goes on with the unfinished deliberation, unless the campaign has left that behind, or else begins one. */
async function open(desk: Desk): Promise<boolean> {
  const { log } = desk;
  const unfinished = unfinishedDeliberation(log.state);
  if (unfinished && isCurrent(log.state, unfinished) && !hasNews(log.state, desk.attended ?? false)) {
    if (unfinished.pause) log.append({ type: 'deliberation-resumed' });
    return true;
  }
  if (unfinished) log.append({ type: 'deliberation-ended', how: 'overtaken' });
  return begin(desk);
}

/** Sees one deliberation through. A fault pauses it, and is thrown on. */
export async function deliberate(
  context: LoopContext,
  test: Desk['test'],
  watch?: Desk['watch'],
): Promise<void> {
  const { log, signal, thinking } = context;
  const optimizer = untilStopped(context.optimizer, signal);
  const fit = once(async () => optimizer.fit(knowledgeOf(log.state, latestFit(log))));
  const desk = { ...context, optimizer, fit, test, watch };
  // The expert may ask for one after the end, too.
  const isAfterTheEnd = hasNothingToChoose(log.state);
  thinking?.show('');
  try {
    if (await open(desk)) await takeTurns(desk, () => !isAfterTheEnd && hasNothingToChoose(log.state));
  } catch (error) {
    if (unfinishedDeliberation(log.state))
      log.append({ type: 'deliberation-paused', pause: pauseFor(error, context, 'advise') });
    throw error;
  } finally {
    thinking?.show(null);
  }
}
