import type { z } from 'zod';
import { UserError } from '../../src-shared/errors.ts';
import type { Purpose } from './models.ts';

/** One stateless request to a language model, with the means to check its reply. */
export interface Question<Reply, Answer> {
  purpose: Purpose;
  /**
   * Tells it from the other questions of its step, even where their prompts are equal. Taking the step
   * again reuses its reply. A question with no slot is asked anew each time.
   */
  slot?: string;
  /** Text before the prompt that sibling calls repeat, and that is therefore worth caching. */
  shared?: string;
  prompt: string;
  schema: z.ZodType<Reply>;
  /** Throws a ReplyFault when a well-formed reply makes no sense. */
  read(reply: Reply, model: string): Answer;
}

export type Ask = <Reply, Answer>(question: Question<Reply, Answer>) => Promise<Answer>;

/** Why a reply cannot be used. The model is told, so the message keeps to the model's own vocabulary. */
export class ReplyFault extends Error {}

/** Where the program refuses a part of a reply as it would a user's input, the model is told the same. */
export function usable<Result>(part: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new ReplyFault(`${part} has a fault (${error.message.replaceAll('\n', ' ')})`);
  }
}

export function tagged(tag: string, text: string): string {
  return `<${tag}>\n${text}\n</${tag}>`;
}

export function paragraphs(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

export function requireText(field: string, text: string): string {
  if (text.trim() === '') throw new ReplyFault(`the ${field} is empty`);
  return text.trim();
}
