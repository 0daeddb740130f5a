import { setImmediate as nextTurn } from 'node:timers/promises';
import { clamp, isEqual, mapValues, maxBy } from 'es-toolkit';
import type { Fit, Optimum } from '../../src-shared/campaign/forecast.ts';
import { lockedVariables } from '../../src-shared/campaign/lock.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { type Easing, easingsOf } from '../../src-shared/prices/easings.ts';
import { basisOf, type Price, pricesIn } from '../../src-shared/prices/price.ts';
import { hasLimitsToPrice, whyNoPrices } from '../../src-shared/prices/words.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { OptimizerPort } from '../optimizer/contract.ts';
import { latestFit } from './iteration.ts';
import type { LoopContext } from './loop-context.ts';

/** To the optimum, and from there with the curvature that the first climb learned. */
const MOVES = { first: 45, eased: 30 };
/** A smaller share of the objective would be shown as 0.0 %. */
const LEAST_GAIN = 5e-4;
/** The doubt that easing may add is as large as its gain, but between these shares of the objective. */
const DOUBT = { least: 0.01, most: 0.02 };
/** A climb that ends this much farther outside the limits on the flow has not paid for its gain. */
const MOST_MISS = 0.005;
const NO_SIGNAL = 1e-6;
/** One step of a limit may let in no new level of a stepped variable. */
const STEPS_ON_A_GRID = [1, 2, 4];

function gainOf(
  state: CampaignState,
  { problem }: Easing,
  held: Optimum,
  eased: Optimum | null,
): number | null {
  if (!eased || eased.miss > held.miss + MOST_MISS) return null;
  // Without the defaults, roughness is no longer charged for, which is no gain of the design's.
  const isAlike = problem.constraints.buildable === state.problem.constraints.buildable;
  const change = isAlike ? eased.merit - held.merit : eased.surrogate.mean - held.surrogate.mean;
  const size = Math.abs(held.surrogate.mean);
  const gain = (direction(problem) * change) / size;
  // The two optima lie close together, so the error that they share drops out.
  const doubt = (eased.surrogate.sd - held.surrogate.sd) / size;
  // Easing cannot lose, so a climb that did has gone astray.
  if (!Number.isFinite(gain) || gain < -DOUBT.least) return null;
  if (gain < LEAST_GAIN) return 0;
  return doubt > clamp(gain, DOUBT.least, DOUBT.most) ? null : gain;
}

/**
 * The best design lies where the results happen to beat the prior most. A step away loses that luck, which a new search
 * would find again. So the prior is corrected only by a plane, and the rest counts as noise.
 */
function withoutLuck({ outputs }: Fit): Fit {
  return {
    outputs: mapValues(outputs, (kernel) =>
      kernel.onPrior
        ? {
            ...kernel,
            signalVariance: NO_SIGNAL,
            noiseVariance: kernel.noiseVariance + kernel.signalVariance,
          }
        : kernel,
    ),
  };
}

/** Of a limit's two sides, the dearer. */
function oneForEachLimit(prices: Price[]): Price[] {
  const byLimit = Map.groupBy(prices, ({ measure, point, label }) => [measure, point, label].join());
  return [...byLimit.values()].flatMap((sides) => maxBy(sides, ({ gain }) => gain ?? LEAST_GAIN / 2) ?? []);
}

/**
 * Climbs to the surrogate's optimum, and on from there with each limit eased in turn. The optimizer is asked
 * one climb at a time, so that a stop or a review's own question waits for no more than that.
 */
async function predictPrices(
  optimizer: OptimizerPort,
  state: CampaignState,
  fit: Fit,
  signal: Pick<AbortSignal, 'throwIfAborted'>,
): Promise<Price[]> {
  const known = knowledgeOf(state);
  const inForce = { problem: known.problem, within: lockedVariables(state) };
  const climb = async ({ problem, within }: typeof inForce, from?: Optimum): Promise<Optimum | null> => {
    await nextTurn();
    signal.throwIfAborted();
    const pace = from ? { moves: MOVES.eased, curvature: from.curvature } : { moves: MOVES.first };
    // Doubt grows away from the results, and a search would dispel it. Room for it would pass for the limit's own price.
    return optimizer.optimum({ ...known, problem }, fit, from?.design, { within, clearance: 0, ...pace });
  };
  const first = await climb(inForce);
  // The eased climbs go on converging too, which must not pass for a gain.
  const held = first && (await climb(inForce, first));
  if (!first || !held) return [];

  const isStepped = designSpace(known.problem).variables.some(({ step }) => step);
  const [easings, ...wider] = (isStepped ? STEPS_ON_A_GRID : [1]).map((steps) => easingsOf(state, steps));
  const prices: Price[] = [];
  for (const [place, least] of easings.entries()) {
    let price: Price = { ...least.about, gain: 0 };
    for (const easing of [least, ...wider.map((each) => each[place])]) {
      if (price.gain !== 0 || !(isStepped || easing.mayBind(held))) break;
      price = { ...easing.about, gain: gainOf(state, easing, held, await climb(easing, first)) };
    }
    prices.push(price);
  }
  return oneForEachLimit(prices);
}

/**
 * Logs the prices of the campaign as it stands, unless the log has them, and not before `after` has ended.
 * Null where it has none, or has moved on.
 */
export async function priceLimits(
  { log, optimizer, signal }: LoopContext,
  after?: Promise<unknown>,
): Promise<Price[] | null> {
  const { state } = log;
  if (pricesIn(state) || whyNoPrices(state) || !hasLimitsToPrice(state)) return pricesIn(state);
  const isWanted = (): boolean => isEqual(basisOf(log.state), basisOf(state)) && !pricesIn(log.state);
  const overtaken = new Error('The campaign has moved on.');
  try {
    const fit = latestFit(log) ?? (await optimizer.fit(knowledgeOf(state)));
    const prices = await predictPrices(optimizer, state, withoutLuck(fit), {
      throwIfAborted() {
        signal.throwIfAborted();
        if (!isWanted()) throw overtaken;
      },
    });
    await after;
    if (isWanted()) log.append({ type: 'limits-priced', prices });
  } catch (error) {
    if (error !== overtaken) throw error;
  }
  return pricesIn(log.state);
}

/** Prices a finished campaign while XFOIL makes its closing check. A result stands without them, so a stop pauses nothing. */
export async function closingPrices(context: LoopContext, check: Promise<void>): Promise<void> {
  const checked = Promise.allSettled([check]);
  try {
    // Studies and benchmarks have no inspector, and want nothing but the designs.
    if (context.inspector && (context.timeLimit?.allowsCheck ?? true)) await priceLimits(context, checked);
  } catch (error) {
    if (!context.signal.aborted) throw error;
  } finally {
    await check;
  }
}
