import { upperFirst } from 'es-toolkit';
import { usesPrior } from '../campaign/method.ts';
import type { CampaignState } from '../campaign/state.ts';
import { strategyOf } from '../campaign/strategy.ts';
import { formatPercent, inSentence } from '../format.ts';
import { OBJECTIVES } from '../measures/objectives.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import type { Problem } from '../problem/schema.ts';
import { isScored } from '../problem/terms.ts';
import { easingsOf } from './easings.ts';
import { type Price, pricesIn } from './price.ts';

const TRACE_INSTEAD = 'A trade-off curve solves designs there.';

export function hasLimitsToPrice(state: CampaignState): boolean {
  return state.best !== null && easingsOf(state).length > 0;
}

/** Why a campaign's limits get no prices; null where they can. */
export function whyNoPrices({ method }: CampaignState): string | null {
  if (usesPrior(method)) return null;
  const cause =
    strategyOf(method).model === 'plain' ? "the paper's strategies use no prior" : 'the prior is off';
  return `No prices: ${cause}, so nothing is known beyond the limits. ${TRACE_INSTEAD}`;
}

/** Such as "saves 1.1 % drag" or "gains 2.0 % L/D". */
function gainInWords(problem: Problem, gain: number): string {
  const share = formatPercent(gain, 1);
  if (isScored(problem)) return `betters the score by ${share}`;
  const { measure, direction } = OBJECTIVES[problem.objective];
  const name = measure === POINT_MEASURES.cd ? 'drag' : inSentence(measure.symbol);
  return `${direction > 0 ? 'gains' : 'saves'} ${share} ${name}`;
}

/** Such as "0.5 % c thinner saves 1.1 % drag". */
export function priceInWords(problem: Problem, { step, gain }: Price): string {
  if (gain === null) return `too little is known of what ${step} would gain`;
  return gain === 0 ? 'costs nothing here' : `${step} ${gainInWords(problem, gain)}`;
}

export function priceTitle({ label, locked }: Price): string {
  return locked ? `${label}, as locked` : label;
}

/** Such as "Thickness: 0.5 % c thinner saves 1.1 % drag". */
export function describePrice(problem: Problem, price: Price): string {
  return `${upperFirst(priceTitle(price))}: ${priceInWords(problem, price)}`;
}

/** The stored prices, dearest first, or else a line on why there can be none. Empty where there is nothing to say. */
export function pricesInWords(state: CampaignState): { lines: string[]; note: string | null } {
  const prices = (pricesIn(state) ?? []).toSorted((one, other) => (other.gain ?? 0) - (one.gain ?? 0));
  return {
    lines: prices.map((price) => describePrice(state.problem, price)),
    note: hasLimitsToPrice(state) ? whyNoPrices(state) : null,
  };
}
