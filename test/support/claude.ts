import { onTestFinished } from 'vitest';
import { type StandInOptions, startClaudeStandIn } from './claude-stand-in.ts';

/** The stand-in server, for the length of one test. */
export async function claudeForTest(options?: StandInOptions) {
  const claude = await startClaudeStandIn(options);
  onTestFinished(claude.close);
  return claude;
}
