import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

/** What can befall a stream halfway through its text. */
export type StreamFault = 'stall' | 'drop' | 'early-end' | 'overload';

interface Reply {
  id: string;
  model: string;
  text: string;
  calls: { name: string; input: unknown }[];
  stopReason: string;
  usage: { output_tokens: number };
}

/** A reply as the service streams it: hidden thinking, the text in pieces, and the count of output last. */
export async function streamReply(
  response: ServerResponse,
  { id, model, text, calls, stopReason, usage }: Reply,
  pauseSeconds: number,
  fault: unknown,
) {
  const emit = async (type: string, fields: object = {}) => {
    if (pauseSeconds > 0) await sleep(1000 * pauseSeconds);
    const event = `event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`;
    await new Promise((written) => response.write(event, written));
  };
  const half = Math.floor(text.length / 2);

  response.writeHead(200, { 'content-type': 'text/event-stream' });
  const message = { id, type: 'message', role: 'assistant', model, content: [], stop_reason: null };
  await emit('message_start', { message: { ...message, usage: { ...usage, output_tokens: 1 } } });
  await emit('content_block_start', { index: 0, content_block: { type: 'thinking', thinking: '' } });
  await emit('ping');
  await emit('content_block_delta', { index: 0, delta: { type: 'signature_delta', signature: 'stand-in' } });
  await emit('content_block_stop', { index: 0 });
  await emit('content_block_start', { index: 1, content_block: { type: 'text', text: '' } });
  await emit('content_block_delta', { index: 1, delta: { type: 'text_delta', text: text.slice(0, half) } });

  if (fault === 'stall') return;
  if (fault === 'drop') return response.destroy();
  if (fault === 'overload')
    await emit('error', { error: { type: 'overloaded_error', message: 'Overloaded' } });
  if (fault === 'overload' || fault === 'early-end') return response.end();

  await emit('content_block_delta', { index: 1, delta: { type: 'text_delta', text: text.slice(half) } });
  await emit('content_block_stop', { index: 1 });
  for (const [place, { name, input }] of calls.entries()) {
    const [index, block] = [place + 2, { type: 'tool_use', id: `${id}_${place}`, name, input: {} }];
    await emit('content_block_start', { index, content_block: block });
    const delta = { type: 'input_json_delta', partial_json: JSON.stringify(input) };
    await emit('content_block_delta', { index, delta });
    await emit('content_block_stop', { index });
  }
  const delta = { stop_reason: stopReason, stop_sequence: null };
  await emit('message_delta', { delta, usage: { output_tokens: usage.output_tokens } });
  await emit('message_stop');
  response.end();
}
