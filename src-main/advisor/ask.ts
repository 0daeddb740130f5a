import { hash } from 'node:crypto';
import type Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { attempt } from 'es-toolkit';
import { sentences } from '../../src-shared/format.ts';
import { type Call, callClaude, type Reply } from './call.ts';
import { AdvisorError, type Caller, type Connect } from './contract.ts';
import { takesEffort } from './models.ts';
import { type Ask, paragraphs, type Question, ReplyFault } from './question.ts';

const MAX_ISSUES_NAMED = 3;

const STOP_FAULTS: Record<string, string> = {
  max_tokens: 'it was cut off at the length limit',
  model_context_window_exceeded: 'it was cut off by the context window',
  refusal: 'it was a refusal to answer',
  schema_enforcement_failed: 'it did not follow the required format',
};

/** An unusable reply is asked for once more. The second asking is told what was wrong. */
export function twiceAtMost<Answer>(ask: (fault: string | null) => Promise<Answer>): Promise<Answer> {
  return ask(null)
    .catch((error: unknown) => {
      if (!(error instanceof ReplyFault)) throw error;
      return ask(error.message);
    })
    .catch((error: unknown) => {
      if (!(error instanceof ReplyFault)) throw error;
      throw new AdvisorError(
        sentences(
          `Claude's reply could not be used, twice in a row: ${error.message}`,
          'Try again, or go on without Claude',
        ),
      );
    });
}

export function askClaude(connect: Connect, caller: Caller, system: string, iteration: number): Ask {
  return (question) => {
    const key = keyOf(iteration, system, question);
    return twiceAtMost((fault) => {
      const complaint =
        fault &&
        `An earlier reply to this request could not be used: ${fault}. Reply again, briefly and in the required format.`;
      const prompt = paragraphs(question.prompt, complaint);
      return callClaude(connect, caller, callFor(key, system, { ...question, prompt }));
    });
  };
}

export function cached(text: string): Anthropic.TextBlockParam {
  return { type: 'text', text, cache_control: { type: 'ephemeral' } };
}

export function requireStop(stopReason: string | null, ...wanted: string[]): void {
  if (wanted.includes(String(stopReason))) return;
  throw new ReplyFault(STOP_FAULTS[String(stopReason)] ?? `it ended early (${stopReason})`);
}

/** The model is no part of it, so that choosing another does not throw away what is paid for. */
function keyOf(iteration: number, system: string, question: Question<unknown, unknown>): string | null {
  const { purpose, slot, shared, prompt } = question;
  if (slot === undefined) return null;
  return hash('sha256', JSON.stringify([iteration, purpose, slot, system, shared, prompt]), 'base64url');
}

/** No temperature, prefill, forced tool or thinking switch: current models refuse them. */
function callFor<Parsed, Answer>(
  key: string | null,
  system: string,
  question: Question<Parsed, Answer>,
): Call<Answer> {
  const { purpose, shared, prompt } = question;
  const effort = purpose === 'predict' ? 'low' : 'medium';
  // Given the format's parser too, the SDK would throw away the usage and the stop reason of a bad reply.
  const { type, schema } = zodOutputFormat(question.schema);
  return {
    purpose,
    key,
    system,
    prompt: paragraphs(shared, prompt),
    requestFor: (model) => ({
      system: [cached(system)],
      messages: [
        { role: 'user', content: [...(shared ? [cached(shared)] : []), { type: 'text', text: prompt }] },
      ],
      output_config: { format: { type, schema }, ...(takesEffort(model) && { effort }) },
    }),
    textOf: (content) => content.map(({ type, text }) => (type === 'text' ? text : '')).join(''),
    read: (reply) => readReply(question, reply),
  };
}

function readReply<Parsed, Answer>(
  question: Question<Parsed, Answer>,
  { model, text, stopReason }: Reply,
): Answer {
  requireStop(stopReason, 'end_turn');
  const [syntaxError, json] = attempt((): unknown => JSON.parse(text));
  if (syntaxError) throw new ReplyFault('it was not valid JSON');
  const parsed = question.schema.safeParse(json);
  if (parsed.success) return question.read(parsed.data, model);
  const issues = parsed.error.issues
    .slice(0, MAX_ISSUES_NAMED)
    .map(({ path, message }) => `${path.join('.') || 'the reply'}: ${message}`);
  throw new ReplyFault(`it did not follow the required format (${issues.join('; ')})`);
}
