import type { ModelRequest } from './claude-replies.ts';
import { type Block, bestIn, call, say } from './claude-tools.ts';

const MOVE = { lever: 'upperAft', amount: 0.3 };

/** The words in the README's picture of the flying wing. They are this script's; the tools' results are real. */
export function picturedTurn(request: ModelRequest): Block[] {
  const from = bestIn(request);
  if (request.turn === 0) {
    const effects = [{ measure: 'cd', way: 'down', point: 2 }];
    return [
      say('The upper bubble sets transition. Can the laminar run be longer?'),
      call('test_claim', { from, ...MOVE, effects, reason: 'A later recovery delays the bubble.' }),
      call('optimize', { from }),
    ];
  }
  const hypothesis = `The moment holds ${from} back. A fuller upper surface aft lowers the drag in the climb, but takes away reflex, and CM is at its limit. Within this brief, only small gains are left.`;
  const designs = [{ draft: 'D1', reason: 'It takes what is left, and keeps the moment.' }];
  const region = [{ parameter: 'thickness', min: 11, max: 11.5 }];
  return [call('conclude', { hypothesis, designs, region })];
}
