import { setTimeout as sleep } from 'node:timers/promises';
import type Anthropic from '@anthropic-ai/sdk';
import { attempt } from 'es-toolkit';
import type { KeptReply } from '../../src-shared/campaign/advice.ts';
import type { Wait } from '../../src-shared/campaign/wait.ts';
import { messageOf } from '../../src-shared/errors.ts';
import { openClient } from './client.ts';
import { AdvisorError, type Caller, type Connect } from './contract.ts';
import { waitAfter, withoutKey } from './failure.ts';
import { believedTokens, chargeFor, quoteFor, tokensAtMost, tokensWithin } from './metering.ts';
import { NO_TOKENS, type Purpose, type Tokens } from './models.ts';
import { type Block, streamMessage } from './stream.ts';

export interface Reply {
  model: string;
  text: string;
  stopReason: string | null;
}

/** One turn of a model. */
export interface Call<Answer> {
  purpose: Purpose;
  /** A usable reply is kept under this, and a later call with the same key gets it for nothing. */
  key: string | null;
  requestFor(model: string): Omit<Anthropic.MessageStreamParams, 'model' | 'max_tokens'>;
  /** The request as the Journal shows it. */
  system: string;
  prompt: string;
  /** In tokens, where less than the usual limit will do. */
  longestReply?: number;
  onText?(text: string): void;
  /** The reply as it is read, logged and kept. */
  textOf(content: Block[]): string;
  /** Throws when the reply cannot be used. */
  read(reply: Reply): Answer;
}

/** What one request may use, once its cost is set aside. */
interface Allowance {
  model: string;
  greatest: Tokens;
  retries: number;
}

/** The one way to a paid reply: reused if it is kept, or else bought within the cap, logged and kept. */
export async function callClaude<Answer>(
  connect: Connect,
  caller: Caller,
  call: Call<Answer>,
): Promise<Answer> {
  const { ledger, signal } = caller;
  const kept = call.key === null ? null : ledger.kept(call.key);
  if (kept) {
    const [fault, answer] = attempt(() => call.read({ ...kept, stopReason: 'end_turn' }));
    if (!fault) return answer as Answer;
  }
  for (let retries = 0; ; retries++) {
    signal.throwIfAborted();
    const model = caller.model(call.purpose);
    const request = call.requestFor(model);
    const dollars = await ledger.budget.reserve(quoteFor(model, request, call.longestReply));
    const allowance = { model, greatest: tokensWithin(dollars, model, request), retries };
    const outcome = await send(connect, caller, call, allowance).finally(() =>
      ledger.budget.release(dollars),
    );
    if ('answer' in outcome) return outcome.answer;
    const milliseconds = Math.max(0, Date.parse(outcome.wait.until) - Date.now());
    await sleep(milliseconds, undefined, { signal }).catch(() => signal.throwIfAborted());
  }
}

/** One request, logged before it goes out and again before anything acts on its end. */
async function send<Answer>(
  connect: Connect,
  { ledger, signal }: Caller,
  call: Call<Answer>,
  { model, greatest, retries }: Allowance,
): Promise<{ answer: Answer } | { wait: Wait }> {
  const connection = await connect();
  signal.throwIfAborted();
  const { purpose, key } = call;
  const client = openClient(connection);
  const sent = ledger.record({ type: 'call-sent', call: { purpose, ...chargeFor(model, greatest) } });
  const started = performance.now();
  const request = { ...call.requestFor(model), model, max_tokens: greatest.output };
  const streamed = await streamMessage(client, request, signal, call.onText).finally(client.close);

  const most = signal.aborted && 'failure' in streamed ? tokensAtMost(streamed.usage, greatest) : greatest;
  /** With no tokens known, the call counts at its greatest. */
  const end = (tokens: Tokens | null, fault: string | null, reply = '', kept?: KeptReply): void => {
    const seconds = (performance.now() - started) / 1000;
    const charge = tokens ? chargeFor(model, tokens) : { ...chargeFor(model, most), atMost: true };
    ledger.record(
      { type: 'model-called', call: { purpose, ...charge, seconds, fault }, sent, kept },
      { system: withoutKey(connection, call.system), prompt: withoutKey(connection, call.prompt), reply },
    );
  };

  if ('failure' in streamed) {
    const { failure, billable } = streamed;
    const wait = signal.aborted ? null : waitAfter(failure, retries);
    if (billable || !wait) end(billable ? null : NO_TOKENS, failure.message);
    signal.throwIfAborted();
    if (!wait) throw new AdvisorError(failure.message);
    ledger.record({ type: 'call-deferred', sent, wait });
    return { wait };
  }
  const { content, stopReason, usage } = streamed;
  const text = withoutKey(connection, call.textOf(content));
  const tokens = believedTokens(usage, text, greatest);
  const [fault, answer] = attempt(() => call.read({ model, text, stopReason }));
  if (fault) {
    end(tokens, messageOf(fault), text);
    throw fault;
  }
  end(tokens, null, text, key === null ? undefined : { key, text });
  return { answer: answer as Answer };
}
