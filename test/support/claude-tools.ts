import type { ModelRequest } from './claude-replies.ts';

export type Block = { type: 'text'; text: string } | { type: 'tool_use'; name: string; input: unknown };

export const say = (text: string): Block => ({ type: 'text', text });
export const call = (name: string, input: unknown): Block => ({ type: 'tool_use', name, input });

/** The name of the design that a deliberation is about. */
export function bestIn({ prompt }: ModelRequest): string {
  return prompt.match(/The (?:best|nearest) is (#\d+)/)?.[1] ?? '#1';
}

/** The lever moves that the prompt lists and no limit bars, with the change of the objective in per cent. */
export function movesIn({ prompt }: ModelRequest): { lever: string; amount: number; change: number }[] {
  return [...prompt.matchAll(/^([a-z]\w+)\|(-?[\d.]+)\|([+-]?[\d.]+) %/gm)].map(
    ([, lever, amount, change]) => ({
      lever,
      amount: Number(amount),
      change: Number(change),
    }),
  );
}

/** That a move changes the objective as the prompt predicts. */
export function claimAbout(request: ModelRequest, { lever, amount, change } = movesIn(request)[0]) {
  const effects = [{ measure: 'objective', way: change > 0 ? 'up' : 'down' }];
  return { from: bestIn(request), lever, amount, effects, reason: 'The stand-in read it in the table.' };
}

/** Looks and drafts, then tests, then concludes. It shows the protocol, and nothing of a model's judgement. */
export function defaultTurn(request: ModelRequest): Block[] {
  const [best, moves] = [bestIn(request), movesIn(request)];
  const hypothesis = `Stand-in hypothesis: ${best} can be bettered by one lever.`;
  if (moves.length === 0) return [call('conclude', { hypothesis })];
  const { lever, amount } = moves[moves.length - 1];
  if (request.turn === 0) {
    return [
      say(`I will look at ${best}, and try a lever.`),
      call('inspect_design', { design: best }),
      call('change_shape', { from: best, moves: [{ lever, amount }] }),
    ];
  }
  if (request.turn === 1 && request.prompt.includes('You may test'))
    return [say('Now a test.'), call('test_claim', claimAbout(request))];
  const designs = [{ draft: 'D1', reason: `The stand-in moved ${lever}.` }];
  return [say('That settles it.'), call('conclude', { hypothesis, designs })];
}

/** As the service does, refuses a conversation that drops a reply's thinking or leaves a call unanswered. */
export function checkConversation({ messages }: ModelRequest['body']): void {
  for (const [place, { role, content }] of messages.entries()) {
    if (content.length === 0 || content.some(({ text }) => text === '')) throw new Error('Empty content');
    if (role !== 'assistant') continue;
    if (content[0].signature !== 'stand-in') throw new Error('The thinking was not sent back');
    const asked = content.flatMap(({ id }) => id ?? []);
    const answered = messages[place + 1].content.flatMap(({ tool_use_id }) => tool_use_id ?? []);
    if (asked.join() !== answered.join()) throw new Error('Each tool_use needs its tool_result');
  }
}
