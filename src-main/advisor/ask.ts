import type Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { attempt } from 'es-toolkit';
import { z } from 'zod';
import { messageOf } from '../../src-shared/errors.ts';
import { AdvisorError, type ClaudeConnection, type Connect, type Consultation } from './contract.ts';
import { costOf, modelFor, NO_TOKENS, type Tokens, takesEffort } from './models.ts';
import { type Ask, paragraphs, type Question, ReplyFault } from './question.ts';
import { callService, withoutKey } from './service.ts';

/** Thinking counts against this too. */
const MAX_OUTPUT_TOKENS = 16_000;
const MAX_ISSUES_NAMED = 3;

const STOP_FAULTS: Record<string, string> = {
  max_tokens: 'it was cut off at the length limit',
  model_context_window_exceeded: 'it was cut off by the context window',
  refusal: 'it was a refusal to answer',
  schema_enforcement_failed: 'it did not follow the required format',
};

/** What is read of a message. A wrong base URL can answer 200 with anything at all. */
const messageSchema = z.object({
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  stop_reason: z.string().nullable(),
  usage: z.object({
    input_tokens: z.number(),
    output_tokens: z.number(),
    cache_creation_input_tokens: z.number().nullish(),
    cache_read_input_tokens: z.number().nullish(),
  }),
});

interface Received {
  text: string;
  stopReason: string | null;
  tokens: Tokens;
}

/** Asks Claude. An unusable reply is asked for once more, with what was wrong with it. */
export function askClaude(connect: Connect, consultation: Consultation, system: string): Ask {
  const { known, signal } = consultation;

  async function askOnce<Reply, Answer>(question: Question<Reply, Answer>): Promise<Answer> {
    signal.throwIfAborted();
    consultation.authorize();
    const connection = await connect();
    const model = modelFor(known.method, question.purpose);
    const started = performance.now();
    let received: Received | null = null;
    let fault: string | null = null;
    try {
      received = await send(connect, connection, requestFor(model, system, question), signal);
      return readReply(question, received);
    } catch (error) {
      fault = signal.aborted ? 'Stopped before the reply came.' : messageOf(error);
      throw error;
    } finally {
      const tokens = received?.tokens ?? NO_TOKENS;
      consultation.record(
        {
          purpose: question.purpose,
          model,
          inputTokens: tokens.uncached + tokens.cacheWrite + tokens.cacheRead,
          cachedTokens: tokens.cacheRead,
          outputTokens: tokens.output,
          cost: costOf(model, tokens),
          seconds: (performance.now() - started) / 1000,
          fault,
        },
        {
          system: withoutKey(connection, system),
          prompt: withoutKey(connection, paragraphs(question.shared, question.prompt)),
          reply: received?.text ?? '',
        },
      );
    }
  }

  return (question) =>
    askOnce(question)
      .catch((error: unknown) => {
        if (!(error instanceof ReplyFault)) throw error;
        const complaint = `An earlier reply to this request could not be used: ${error.message}. Reply again, briefly and in the required format.`;
        return askOnce({ ...question, prompt: paragraphs(question.prompt, complaint) });
      })
      .catch((error: unknown) => {
        if (!(error instanceof ReplyFault)) throw error;
        throw new AdvisorError(
          `Claude's reply could not be used, twice in a row: ${error.message}. Try again, or go on without Claude.`,
        );
      });
}

/** No temperature, prefill, forced tool or thinking switch: current models refuse them. */
function requestFor<Reply>(
  model: string,
  system: string,
  { purpose, shared, prompt, schema }: Question<Reply, unknown>,
): Anthropic.MessageCreateParamsNonStreaming {
  const cached = (text: string): Anthropic.TextBlockParam => ({
    type: 'text',
    text,
    cache_control: { type: 'ephemeral' },
  });
  const effort = purpose === 'predict' ? 'low' : 'medium';
  return {
    model,
    max_tokens: MAX_OUTPUT_TOKENS,
    system: [cached(system)],
    messages: [
      { role: 'user', content: [...(shared ? [cached(shared)] : []), { type: 'text', text: prompt }] },
    ],
    output_config: { format: zodOutputFormat(schema), ...(takesEffort(model) && { effort }) },
  };
}

/** Uses `create`, because `parse` loses the usage and the stop reason of a bad reply. */
async function send(
  connect: Connect,
  connection: ClaudeConnection,
  request: Anthropic.MessageCreateParamsNonStreaming,
  signal: AbortSignal,
): Promise<Received> {
  const response = await callService(connect, { signal, model: request.model }, (client) =>
    client.messages.create(request, { signal }),
  );
  const { data: message } = messageSchema.safeParse(response);
  if (!message)
    throw new AdvisorError('The server did not answer as Claude does. Check the base URL in Settings.');
  const { content, usage } = message;
  const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
  return {
    text: withoutKey(connection, text),
    stopReason: message.stop_reason,
    tokens: {
      uncached: usage.input_tokens,
      cacheWrite: usage.cache_creation_input_tokens ?? 0,
      cacheRead: usage.cache_read_input_tokens ?? 0,
      output: usage.output_tokens,
    },
  };
}

function readReply<Reply, Answer>(question: Question<Reply, Answer>, { text, stopReason }: Received): Answer {
  if (stopReason !== 'end_turn') {
    throw new ReplyFault(STOP_FAULTS[String(stopReason)] ?? `it ended early (${stopReason})`);
  }
  const [syntaxError, json] = attempt((): unknown => JSON.parse(text));
  if (syntaxError) throw new ReplyFault('it was not valid JSON');
  const parsed = question.schema.safeParse(json);
  if (parsed.success) return question.read(parsed.data);
  const issues = parsed.error.issues
    .slice(0, MAX_ISSUES_NAMED)
    .map(({ path, message }) => `${path.join('.') || 'the reply'}: ${message}`);
  throw new ReplyFault(`it did not follow the required format (${issues.join('; ')})`);
}
