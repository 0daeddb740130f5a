import { compact } from 'es-toolkit';
import { isWork, nextStep, type Step } from '../../src-shared/campaign/progress.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import type { Evaluator } from '../evaluation/contract.ts';
import { bundledPrior } from '../optimizer/prior/bundled.ts';
import { solveBaseline } from './baseline.ts';
import { checkPreparation, closingCheck } from './check.ts';
import { ruleOnClaims, testClaim } from './claims.ts';
import { deliberate, wantsDeliberation } from './colleague/deliberate.ts';
import { contendsNow } from './contenders.ts';
import { confirmContenders, evaluatePending } from './evaluate.ts';
import { advise, choose, haltIfExhausted, openReview } from './iteration.ts';
import { judgeAgain, judgeAtLast } from './judge.ts';
import type { CampaignLog } from './log.ts';
import { Halt, type LoopContext, type Parts } from './loop-context.ts';
import { solveOutdated } from './outdated.ts';
import { pauseFor, SOLVING } from './pause.ts';
import { closingPrices } from './prices.ts';
import { sparing } from './sparing.ts';
import { proposeStarts, startsAhead, startsChosen } from './starts.ts';
import { OUT_OF_TIME } from './time-limit.ts';

export interface RunOptions {
  signal?: AbortSignal;
  /** How many reviews to accept as they stand before waiting for the expert. All of them, unless given. */
  unattended?: number;
  /** It rests once the designs at hand have their results and are judged, so no advisor is asked. */
  solvesOnly?: boolean;
}

/**
 * Drives a campaign until it is finished, paused or needs the expert. It keeps nothing but the log,
 * so running it again after any interruption is how a campaign resumes.
 */
export async function runCampaign(log: CampaignLog, parts: Parts, options: RunOptions = {}): Promise<void> {
  const { timeLimit } = parts;
  const evaluator = async (): Promise<Evaluator> => {
    const own = await parts.evaluator();
    return sparing(timeLimit?.timing(own) ?? own, log);
  };
  const context: LoopContext = {
    ...parts,
    evaluator,
    log,
    signal: AbortSignal.any(compact([options.signal, timeLimit?.signal])),
  };
  const gate = { unattended: options.unattended ?? Number.POSITIVE_INFINITY };
  const preparation = checkPreparation(context);
  let step: Step = 'evaluate';
  try {
    notePrior(log);
    await solveOutdated(context);
    if (!log.state.judging) await confirmContenders(context, contendsNow);
    step = nextStep(log.state);
    while ((!options.solvesOnly || SOLVING.includes(step)) && (await take(step, context, gate))) {
      if (step === 'evaluate') await solveOutdated(context);
      if (step === 'advise' && (timeLimit?.allowsCheck ?? true)) preparation.start();
      step = nextStep(log.state);
      if (context.signal.aborted && isWork(step)) context.signal.throwIfAborted();
      if (context.signal.aborted) return;
    }
    await preparation.stop();
    if (step !== 'finished') return;
    await judgeAtLast(context);
    await closingPrices(context, closingCheck(context));
  } catch (error) {
    log.append({ type: 'paused', pause: pauseFor(error, context, step) });
  } finally {
    await preparation.stop();
  }
}

/** New weights change what is proposed from here on, so the log says when they came. */
function notePrior(log: CampaignLog): void {
  const before = log.state.priorVersions.at(-1);
  if (before === undefined || nextStep(log.state) === 'finished') return;
  const { version } = bundledPrior();
  if (version !== before) log.append({ type: 'prior-changed', priorVersion: version });
}

/** Before a search for the next design: spends the last of the time on confirming, and begins nothing that cannot end. */
async function keepTime(context: LoopContext): Promise<void> {
  const { log, timeLimit } = context;
  if (!timeLimit) return;
  timeLimit.beginLap(log.state.observations.length);
  if (timeLimit.isShort) await confirmContenders(context);
  if (!timeLimit.isSpent) return;
  await closingCheck(context);
  throw new Halt('time-limit', OUT_OF_TIME);
}

/** Starts that need no baseline are sought while it is solved. */
async function solveBaselineAndStart(context: LoopContext): Promise<void> {
  const [solved, starts] = await Promise.allSettled([solveBaseline(context), startsAhead(context)]);
  if (solved.status === 'rejected') throw solved.reason;
  // A search that failed is made again as its own step, which then takes the blame.
  if (starts.status === 'fulfilled' && starts.value && nextStep(context.log.state) === 'propose-starts')
    context.log.append(starts.value);
}

/** With nobody to wait for, Claude deliberates before the round. An expert's review opens without it. */
async function prepareRound(context: LoopContext): Promise<void> {
  if (!context.attended && typeof context.thinking?.read() === 'string') {
    await context.thinking.ended();
    context.signal.throwIfAborted();
  }
  if (!context.attended && wantsDeliberation(context))
    await deliberate(context, (statement) => testClaim(context, statement, 'claude'));
  if (nextStep(context.log.state) === 'advise') await advise(context);
}

/** Returns whether the loop can go on. */
async function take(step: Step, context: LoopContext, gate: { unattended: number }): Promise<boolean> {
  const { log } = context;
  const round = openRound(log.state);
  const { proposedStarts } = log.state;

  if (step === 'propose-starts' || step === 'advise') await keepTime(context);
  if (step === 'solve-baseline') await solveBaselineAndStart(context);
  else if (step === 'propose-starts') await proposeStarts(context);
  else if (step === 'evaluate') await evaluatePending(context);
  else if (step === 'judge') await judgeAgain(context);
  else if (step === 'rule') await ruleOnClaims(context);
  else if (step === 'advise') await prepareRound({ ...context, attended: gate.unattended <= 0 });
  else if (step === 'rank' && round) await openReview(context, round);
  else if (step === 'choose' && round?.review && round.answer) {
    await choose(context, round, log.attached('shortlist', round.review), round.answer.edit);
  } else if (step === 'review-starts' && proposedStarts && gate.unattended > 0) {
    log.append(startsChosen(proposedStarts.designs));
  } else if (step === 'review' && round?.review) {
    haltIfExhausted(round, log.attached('shortlist', round.review));
    if (gate.unattended <= 0) return false;
    gate.unattended--;
    log.append({ type: 'review-answered', review: round.review.seq, by: 'unattended', edit: {} });
  } else return false;
  return true;
}
