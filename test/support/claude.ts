import { onTestFinished } from 'vitest';
import { type ClaudeStandIn, type StandInOptions, startClaudeStandIn } from './claude-stand-in.ts';

/** The stand-in server, for the length of one test. */
export async function claudeForTest(options?: StandInOptions) {
  const claude = await startClaudeStandIn(options);
  onTestFinished(claude.close);
  return claude;
}

/** Usage in which every reply runs to its limit. */
export const spendthrift: StandInOptions['usage'] = ({ body }) => ({ output_tokens: body.max_tokens });

export function mostInFlight({ requests }: ClaudeStandIn): number {
  return Math.max(...requests.map(({ inFlight }) => inFlight));
}
