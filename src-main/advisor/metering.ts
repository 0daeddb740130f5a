import { z } from 'zod';
import type { SentCall } from '../../src-shared/campaign/advice.ts';
import type { Quote } from './contract.ts';
import { costOf, NO_TOKENS, type Tokens } from './models.ts';

/** Thinking counts against both. The lower one is the least that is worth paying for. */
const MAX_OUTPUT_TOKENS = 16_000;
const MIN_OUTPUT_TOKENS = 2000;
/** For the instructions that the service adds to a request with a schema or tools. */
const ADDED_INPUT_TOKENS = 1000;

const countSchema = z.int().nonnegative();
const usageSchema = z.object({
  input_tokens: countSchema,
  output_tokens: countSchema,
  cache_creation_input_tokens: countSchema.nullish(),
  cache_read_input_tokens: countSchema.nullish(),
});

/** No token is shorter than a byte, and none is dearer than one written to the cache. */
function greatestTokens(request: object, output: number): Tokens {
  return {
    ...NO_TOKENS,
    cacheWrite: Buffer.byteLength(JSON.stringify(request)) + ADDED_INPUT_TOKENS,
    output,
  };
}

export function quoteFor(model: string, request: object, longestReply = MAX_OUTPUT_TOKENS): Quote {
  return {
    least: costOf(model, greatestTokens(request, MIN_OUTPUT_TOKENS)),
    most: costOf(model, greatestTokens(request, longestReply)),
  };
}

/** The most that a request can use, once its reply is limited to what these dollars pay for. */
export function tokensWithin(dollars: number, model: string, request: object): Tokens {
  const full = greatestTokens(request, MAX_OUTPUT_TOKENS);
  const excess = Math.max(0, costOf(model, full) - dollars);
  return { ...full, output: full.output - Math.ceil(excess / costOf(model, { ...NO_TOKENS, output: 1 })) };
}

function inputOf({ uncached, cacheWrite, cacheRead }: Tokens): number {
  return uncached + cacheWrite + cacheRead;
}

/** The tokens that the service reports for a reply, or null where they cannot be true. */
export function believedTokens(usage: unknown, text: string, greatest: Tokens): Tokens | null {
  const { data } = usageSchema.safeParse(usage);
  if (!data) return null;
  const tokens = {
    uncached: data.input_tokens,
    cacheWrite: data.cache_creation_input_tokens ?? 0,
    cacheRead: data.cache_read_input_tokens ?? 0,
    output: data.output_tokens,
  };
  const tooFew = inputOf(tokens) === 0 || (tokens.output === 0 && text !== '');
  const tooMany = inputOf(tokens) > inputOf(greatest) || tokens.output > greatest.output;
  return tooFew || tooMany ? null : tokens;
}

/** The most that a stopped call can have used. Its input is reported as it begins, but its thinking only at its end. */
export function tokensAtMost(usage: unknown, greatest: Tokens): Tokens {
  return { ...(believedTokens(usage, '', greatest) ?? greatest), output: greatest.output };
}

export function chargeFor(model: string, tokens: Tokens): Omit<SentCall, 'purpose'> {
  return {
    model,
    inputTokens: inputOf(tokens),
    cachedTokens: tokens.cacheRead,
    outputTokens: tokens.output,
    cost: costOf(model, tokens),
  };
}
