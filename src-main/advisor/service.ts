import { setTimeout as sleep } from 'node:timers/promises';
import Anthropic, { APIConnectionError, APIConnectionTimeoutError, APIError } from '@anthropic-ai/sdk';
import { truncate } from 'es-toolkit/compat';
import { messageOf } from '../../src-shared/errors.ts';
import { AdvisorError, type ClaudeConnection, type Connect } from './contract.ts';

const RATE_LIMIT_RETRIES = 5;
const OUTAGE_RETRIES = 2;
const FIRST_BACK_OFF_SECONDS = 0.5;
const LONGEST_WAIT_SECONDS = 60;
const MAX_DETAIL_LENGTH = 300;
/** Shorter keys are placeholders for a local gateway, and hiding them would mangle ordinary words. */
const SHORTEST_SECRET = 8;

export function withoutKey({ apiKey }: ClaudeConnection, text: string): string {
  const key = apiKey.trim();
  return key.length < SHORTEST_SECRET ? text : text.replaceAll(key, '[API key]');
}

/**
 * Sends a request, waits out rate limits and outages, and turns any failure into an AdvisorError.
 * The SDK's own retries are off: they obey a Retry-After of any length, and repeat a call that timed
 * out, which may be billed each time.
 */
export async function callService<Result>(
  connect: Connect,
  { signal, model }: { signal?: AbortSignal; model?: string },
  request: (client: Anthropic) => PromiseLike<Result>,
): Promise<Result> {
  for (let retries = 0; ; retries++) {
    const connection = await connect();
    const client = clientFor(connection);
    try {
      return await request(client);
    } catch (error) {
      signal?.throwIfAborted();
      const seconds = secondsBeforeRetry(error, retries);
      // The error is not kept as a cause, since a gateway may echo the key in it.
      if (seconds === null) throw new AdvisorError(explain(error, connection, model));
      await sleep(1000 * seconds, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }
}

function clientFor({ apiKey, baseUrl, workspaceId, timeoutSeconds }: ClaudeConnection): Anthropic {
  if (!/^[!-~]+$/.test(apiKey.trim())) {
    throw new AdvisorError(
      'The API key is empty or holds characters that no key has. Paste it again in Settings.',
    );
  }
  return new Anthropic({
    apiKey: apiKey.trim(),
    baseURL: baseUrl,
    defaultHeaders: { 'anthropic-workspace-id': workspaceId || undefined },
    fetchOptions: { redirect: 'error' },
    timeout: Math.ceil(1000 * timeoutSeconds),
    maxRetries: 0,
    // Its log would go to standard output, which belongs to `--json`.
    logLevel: 'off',
  });
}

function secondsBeforeRetry(error: unknown, retries: number): number | null {
  if (!(error instanceof APIError) || retries >= retriesAllowed(error)) return null;
  const asked = Number.parseFloat(error.headers?.get('retry-after') ?? '');
  if (asked > LONGEST_WAIT_SECONDS) return null;
  // The jitter keeps parallel calls from returning in step.
  return asked >= 0 ? asked : FIRST_BACK_OFF_SECONDS * 2 ** retries * (1 - Math.random() / 4);
}

function retriesAllowed(error: APIError): number {
  if (error instanceof APIConnectionTimeoutError) return 0;
  if (error instanceof APIConnectionError) return OUTAGE_RETRIES;
  const { status = 0 } = error;
  if (status === 429) return RATE_LIMIT_RETRIES;
  return status >= 500 || status === 408 || status === 409 ? OUTAGE_RETRIES : 0;
}

function explain(error: unknown, connection: ClaudeConnection, model: string | undefined): string {
  const said = (error instanceof APIError && error.apiMessage) || messageOf(error);
  const detail = truncate(withoutKey(connection, said), { length: MAX_DETAIL_LENGTH });
  if (error instanceof APIConnectionTimeoutError) {
    return `Claude timed out: no answer came within ${connection.timeoutSeconds} s. Try again, or raise the timeout in Settings.`;
  }
  if (error instanceof APIConnectionError) {
    return `Claude could not be reached (${detail}). Check the network, and the base URL in Settings.`;
  }
  if (!(error instanceof APIError)) {
    return `The call to Claude failed (${detail}). Check the base URL in Settings.`;
  }
  const { status = 0 } = error;
  if (status === 401)
    return 'Claude rejected the API key (401). Check the key in Settings or ANTHROPIC_API_KEY.';
  if (status === 404 && model) {
    return `The model "${model}" was not found (404). It may be retired or misspelt: choose another, or check the base URL in Settings.`;
  }
  if (status === 429)
    return `Claude's rate limit was reached (429: ${detail}). Wait a while, then try again.`;
  if (status === 529) return 'Claude is overloaded (529). Try again in a few minutes.';
  if (status >= 500) return `Claude's service failed (${status}: ${detail}). Try again in a few minutes.`;
  return `Claude's service turned the request down (${status}: ${detail}). Check the account, and the model and base URL in Settings.`;
}
