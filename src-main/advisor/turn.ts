import type Anthropic from '@anthropic-ai/sdk';
import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
import { z } from 'zod';
import { cached, requireStop, twiceAtMost } from './ask.ts';
import { type Call, callClaude, type Reply } from './call.ts';
import type { Caller, Connect } from './contract.ts';
import type { Conversation, PastTurn, Said, ToolDefinition } from './conversation.ts';
import { takesEffort } from './models.ts';
import { paragraphs, ReplyFault } from './question.ts';
import { contentSchema } from './stream.ts';

const LONGEST_TURN = 8000;

const usesSchema = z.array(z.object({ id: z.string(), name: z.string(), input: z.unknown() }));

/** The SDK's runner would make the requests itself, past the cap and the log, so only its definitions are used. */
function declared({ name, description, schema }: ToolDefinition): Anthropic.Tool {
  const { input_schema } = betaZodTool({
    name,
    description,
    inputSchema: schema,
    run: () => '',
  }) as Anthropic.Tool;
  return { name, description, input_schema };
}

function answerTo({
  said,
  calls,
  reminder,
}: PastTurn): (Anthropic.ToolResultBlockParam | Anthropic.TextBlockParam)[] {
  const results = said.uses.map(({ id }, place): Anthropic.ToolResultBlockParam => {
    const { result, failed } = calls[place];
    return { type: 'tool_result', tool_use_id: id, content: result, ...(failed && { is_error: true }) };
  });
  return reminder ? [...results, { type: 'text', text: reminder }] : results;
}

function messagesOf({ opening, past }: Conversation): Anthropic.MessageParam[] {
  const turns = past.flatMap((turn): Anthropic.MessageParam[] => {
    const answer = answerTo(turn);
    if (turn === past.at(-1)) answer[answer.length - 1].cache_control = { type: 'ephemeral' };
    return [
      { role: 'assistant', content: turn.said.blocks as Anthropic.ContentBlockParam[] },
      { role: 'user', content: answer },
    ];
  });
  return [{ role: 'user', content: [cached(opening)] }, ...turns];
}

function readTurn({ model, text: json, stopReason }: Reply): Said {
  requireStop(stopReason, 'end_turn', 'tool_use');
  // The service refuses an empty text that is sent back to it.
  const blocks = contentSchema
    .parse(JSON.parse(json))
    .filter(({ type, text }) => type !== 'text' || text?.trim());
  const text = paragraphs(...blocks.map((block) => block.type === 'text' && block.text?.trim()));
  const { data: uses } = usesSchema.safeParse(blocks.filter(({ type }) => type === 'tool_use'));
  if (!uses) throw new ReplyFault('it had a malformed call of a tool');
  if (text === '' && uses.length === 0) throw new ReplyFault('it was empty');
  return { model, text, uses, blocks };
}

/** The next reply in a conversation with tools. One that is kept costs nothing. Null where a bad one has left no room for another. */
export function takeTurn(connect: Connect, caller: Caller, conversation: Conversation): Promise<Said | null> {
  const { name, system, tools, opening, past, onText } = conversation;
  const last = past.at(-1);
  const call: Call<Said> = {
    purpose: 'deliberate',
    key: `${name}/${past.length}`,
    system,
    prompt: last ? paragraphs(...last.calls.map(({ result }) => result), last.reminder) : opening,
    longestReply: LONGEST_TURN,
    requestFor: (model) => ({
      tools: tools.map(declared),
      system: [cached(system)],
      messages: messagesOf(conversation),
      ...(takesEffort(model) && { output_config: { effort: 'medium' } }),
    }),
    onText,
    textOf: (content) => JSON.stringify(content),
    read: readTurn,
  };
  return twiceAtMost(async (fault) =>
    fault === null || conversation.canAskAgain() ? callClaude(connect, caller, call) : null,
  );
}
