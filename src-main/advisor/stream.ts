import { type Anthropic, APIError } from '@anthropic-ai/sdk';
import { z } from 'zod';
import type { Client } from './client.ts';
import { type Failure, failureOf, withoutKey } from './failure.ts';

const blockSchema = z.looseObject({ type: z.string(), text: z.string().optional() });
export type Block = z.infer<typeof blockSchema>;
export const contentSchema = z.array(blockSchema);

/** What is read of a message. A wrong base URL can answer 200 with anything at all. */
const messageSchema = z.object({
  content: contentSchema,
  stop_reason: z.string().nullable(),
  usage: z.unknown(),
});

const BROKEN_OFF: Failure = {
  message: "Claude's reply broke off before its end. Try again, and check the network if it goes on.",
  passing: 'outage',
};

/** How one request ended. `billable` is false only where it is sure to have cost nothing. A failure's `usage` is what the stream began with. */
export type Streamed =
  | { content: Block[]; stopReason: string | null; usage: unknown }
  | { failure: Failure; billable: boolean; usage: unknown };

export async function streamMessage(
  client: Client,
  request: Anthropic.MessageStreamParams,
  signal: AbortSignal,
  onText?: (text: string) => void,
): Promise<Streamed> {
  const stream = client.sdk.messages.stream(request, { signal });
  let begun = false;
  let usageAtFirst: unknown;
  stream.once('streamEvent', (_event, message) => {
    begun = true;
    usageAtFirst = message.usage;
  });
  stream.on('text', (_piece, text) => onText?.(withoutKey(client.connection, text)));
  try {
    const { content, stop_reason: stopReason, usage } = messageSchema.parse(await stream.finalMessage());
    return { content, stopReason, usage };
  } catch (error) {
    const failure =
      begun && !(error instanceof APIError) ? BROKEN_OFF : failureOf(error, client, request.model);
    const webPage = stream.response?.headers.get('content-type')?.includes('html');
    return {
      failure,
      usage: usageAtFirst,
      billable: begun || (client.connected && !failure.refused && !webPage),
    };
  }
}
