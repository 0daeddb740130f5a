import type { ModelCall } from '../../src-shared/campaign/advice.ts';
import type { Method } from '../../src-shared/campaign/method.ts';

export const DEFAULT_MODEL = 'claude-sonnet-5-6';

export type Purpose = ModelCall['purpose'];

export function modelFor({ model = DEFAULT_MODEL, startModel = model }: Method, purpose: Purpose): string {
  return purpose === 'roles' || purpose === 'starts' ? startModel : model;
}

/** Models from before the effort setting refuse a request that has one. */
export function takesEffort(model: string): boolean {
  return !/claude-(3|haiku-4|sonnet-4-5)/.test(model);
}

/** List prices in US dollars for a million tokens. */
interface Price {
  input: number;
  output: number;
}

const PRICES: [models: RegExp, price: Price][] = [
  [/^claude-haiku-5-5$/, { input: 0.1, output: 0.5 }],
  [/^claude-haiku-4-5$/, { input: 1, output: 5 }],
  [/^claude-sonnet-5(-[56])?$/, { input: 2, output: 10 }],
  [/^claude-sonnet-4-6$/, { input: 3, output: 15 }],
  [/^claude-opus-5-[56]$/, { input: 4, output: 20 }],
  [/^claude-opus-(5|4-[5-8])$/, { input: 5, output: 25 }],
  [/^claude-(fable|mythos)-5-2$/, { input: 8, output: 40 }],
  [/^claude-(fable|mythos)-5(-1)?$/, { input: 10, output: 50 }],
];

/** The highest that a Claude model has had (Mythos Preview's), so that the spending cap errs on the safe side. */
const UNKNOWN_PRICE: Price = { input: 25, output: 125 };
const CACHE_WRITE_FACTOR = 1.25;
const CACHE_READ_FACTOR = 0.1;

export interface Tokens {
  uncached: number;
  cacheWrite: number;
  cacheRead: number;
  output: number;
}

export const NO_TOKENS: Tokens = { uncached: 0, cacheWrite: 0, cacheRead: 0, output: 0 };

export function costOf(model: string, { uncached, cacheWrite, cacheRead, output }: Tokens): number {
  const undated = model.replace(/-\d{8}$/, '');
  const price = PRICES.find(([models]) => models.test(undated))?.[1] ?? UNKNOWN_PRICE;
  const input = uncached + CACHE_WRITE_FACTOR * cacheWrite + CACHE_READ_FACTOR * cacheRead;
  return (input * price.input + output * price.output) / 1e6;
}
