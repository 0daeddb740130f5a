import { mean, sum } from 'd3-array';
import { costOf, DEFAULT_MODEL, type Tokens } from '../../src-main/advisor/models.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';

/** A stand-in or a relay counts 4 characters as a token, and tables of figures take more tokens than that. */
const TOKENS_FOR_EACH_COUNTED = 4 / 3;
/** In each turn. It is assumed, as neither of them reports any. */
const THINKING_TOKENS = 600;

/** The tokens of each turn. */
export type Review = Tokens[];

function promptOf(review: Review): number {
  const last = review.at(-1);
  return last ? last.cacheRead + last.cacheWrite : 0;
}

/** What the service is taken to count. The first turn finds the cache cold, and each later one reads the one before. */
export function nextTurn(review: Review, counted: { inputTokens: number; outputTokens: number }): Tokens {
  const input = Math.round(TOKENS_FOR_EACH_COUNTED * counted.inputTokens) + review.length * THINKING_TOKENS;
  const output = Math.round(TOKENS_FOR_EACH_COUNTED * counted.outputTokens) + THINKING_TOKENS;
  return { uncached: 0, cacheRead: promptOf(review), cacheWrite: input - promptOf(review), output };
}

/** From the counts of a relay. */
export function reviewsIn({ deliberations, calls }: CampaignState): Review[] {
  return deliberations.map(({ seq, ended }) => {
    const review: Review = [];
    for (const call of calls)
      if (call.seq > seq && call.seq < (ended?.seq ?? Number.POSITIVE_INFINITY))
        review.push(nextTurn(review, call));
    return review;
  });
}

export function dollarsOf(review: Review): number {
  return sum(review, (tokens) => costOf(DEFAULT_MODEL, tokens));
}

export function describeReviews(reviews: Review[]): string {
  const typical = (of: (review: Review) => number, decimals = 0): string =>
    Number(mean(reviews, of)).toFixed(decimals);
  const dearest = Math.max(...reviews.map(dollarsOf)).toFixed(3);
  const written = typical((review) => sum(review, ({ output }) => output));
  return `$${typical(dollarsOf, 3)} (dearest of ${reviews.length}: $${dearest}): ${typical(({ length }) => length, 1)} turns, ${typical(promptOf)} tokens in the last prompt, ${written} written`;
}
