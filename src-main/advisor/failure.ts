import {
  APIConnectionError,
  APIConnectionTimeoutError,
  APIError,
  APIUserAbortError,
} from '@anthropic-ai/sdk';
import { truncate } from 'es-toolkit/compat';
import type { Wait } from '../../src-shared/campaign/wait.ts';
import { messageOf } from '../../src-shared/errors.ts';
import type { Client } from './client.ts';
import type { ClaudeConnection } from './contract.ts';

const RETRIES: Record<Wait['cause'], number> = { 'rate-limit': 5, outage: 2 };
const FIRST_BACK_OFF_SECONDS = 0.5;
const LONGEST_WAIT_SECONDS = 60;
const MAX_DETAIL_LENGTH = 300;
/** Shorter keys are placeholders for a local gateway, and hiding them would mangle ordinary words. */
const SHORTEST_SECRET = 8;
/** These come as a 429, but no wait cures them. */
const SPEND_LIMITS = ['enforced_spend_limit_reached', 'contract_spend_limit_reached'];
/** An error in mid-stream has a type and no status. */
const STATUS_OF_TYPE: Record<string, number> = {
  rate_limit_error: 429,
  timeout_error: 504,
  overloaded_error: 529,
};

export const NOT_CLAUDE = 'The server did not answer as Claude does. Check the base URL in Settings.';

/** Why a request gave no reply. It holds no error, since a gateway may echo the key in one. */
export interface Failure {
  message: string;
  /** The server said that it did not take the request on. */
  refused?: boolean;
  /** Present when the trouble may pass. */
  passing?: Wait['cause'];
  retryAfterSeconds?: number;
}

export function withoutKey({ apiKey }: ClaudeConnection, text: string): string {
  const key = apiKey.trim();
  return key.length < SHORTEST_SECRET ? text : text.replaceAll(key, '[API key]');
}

/** The network's own words, such as a proxy's refusal, which the SDK reduces to a code. */
function networkFault(error: unknown): string {
  if (!(error instanceof Error)) return '';
  return networkFault(error.cause) || ('code' in error ? error.message : '');
}

export function failureOf(error: unknown, { connection, connected }: Client, model?: string): Failure {
  if (error instanceof APIUserAbortError) return { message: 'Stopped before the reply came.' };
  const said = String(
    (error instanceof APIError && error.apiMessage) || networkFault(error) || messageOf(error),
  );
  const detail = truncate(withoutKey(connection, said), { length: MAX_DETAIL_LENGTH });
  if (error instanceof APIConnectionTimeoutError && connected) {
    return {
      message: `Claude timed out: no answer came within ${connection.timeoutSeconds} s. Try again, or raise the timeout in Settings.`,
    };
  }
  if (error instanceof APIConnectionError) {
    return {
      message: `Claude could not be reached (${detail}). Check the network, any proxy, and the base URL in Settings.`,
      passing: 'outage',
    };
  }
  if (!(error instanceof APIError)) return { message: NOT_CLAUDE };
  const status = error.status ?? STATUS_OF_TYPE[String(error.type)] ?? 500;
  if (SPEND_LIMITS.includes(String(error.errorCode))) {
    return {
      message: `Your Anthropic account has reached its spend limit (${status}: ${detail}). Claude will not answer until that limit is raised or renewed.`,
      refused: true,
    };
  }
  return {
    message: explainStatus(status, detail, model),
    // After a gateway's timeout the model may have gone on working.
    refused: status !== 504,
    passing: passingCause(status),
    retryAfterSeconds: Number.parseFloat(error.headers?.get('retry-after') ?? ''),
  };
}

function passingCause(status: number): Failure['passing'] {
  if (status === 429) return 'rate-limit';
  return (status >= 500 && status !== 504) || status === 408 || status === 409 ? 'outage' : undefined;
}

function explainStatus(status: number, detail: string, model: string | undefined): string {
  if (status < 400)
    return `The server points to another address (${status}), where the key is not sent. Check the base URL in Settings.`;
  if (status === 401)
    return 'Claude rejected the API key (401). Check the key in Settings or ANTHROPIC_API_KEY.';
  if (status === 404 && model) {
    return `The model "${model}" was not found (404). It may be retired or misspelt: choose another, or check the base URL in Settings.`;
  }
  if (status === 429)
    return `Claude's rate limit was reached (429: ${detail}). Wait a while, then try again.`;
  if (status === 529) return 'Claude is overloaded (529). Try again in a few minutes.';
  if (status >= 500) return `Claude's service failed (${status}: ${detail}). Try again in a few minutes.`;
  return `Claude's service turned the request down (${status}: ${detail}). Check the account, and the model, workspace and base URL in Settings.`;
}

/** Null when the request is not to be sent again. */
export function waitAfter(
  { passing, retryAfterSeconds = Number.NaN }: Failure,
  retries: number,
): Wait | null {
  if (!passing || retries >= RETRIES[passing] || retryAfterSeconds > LONGEST_WAIT_SECONDS) return null;
  // The jitter keeps parallel calls from returning in step.
  const backOff = FIRST_BACK_OFF_SECONDS * 2 ** retries * (1 - Math.random() / 4);
  const seconds = retryAfterSeconds >= 0 ? retryAfterSeconds : backOff;
  return { cause: passing, until: new Date(Date.now() + 1000 * seconds).toISOString() };
}
