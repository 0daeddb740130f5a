import { sumBy } from 'es-toolkit';
import { formatCount } from '../../src-shared/format.ts';
import { startClaudeStandIn } from '../../test/support/claude-stand-in.ts';
import type { Benchmark } from '../row.ts';
import { timedStudy } from './study.ts';

/** The paper's 323 s over its 484 calls. */
const REPLY_SECONDS = 0.67;

/** One Cycle-3 run through the real SDK. The stand-in counts a token for every four characters. */
async function cycle3(
  delaySeconds: number,
  settings: object,
): Promise<{ calls: number; input: number; seconds: number }> {
  const claude = await startClaudeStandIn({ delaySeconds });
  try {
    const study = { repeats: 1, methods: [{ name: 'Cycle-3', strategy: 'cycle-3', ...settings }] };
    const { seconds } = await timedStudy(study, ['--yes', '--spending-cap', '100'], claude.env);
    return {
      calls: claude.requests.length,
      input: sumBy(claude.requests, ({ inputTokens }) => inputTokens),
      seconds,
    };
  } finally {
    await claude.close();
  }
}

export const run: Benchmark = async () => {
  const batched = await cycle3(REPLY_SECONDS, {});
  const perDesign = await cycle3(0, { predictions: 'per-design' });
  const ratio = perDesign.input / batched.input;
  return [
    {
      name: 'Cycle-3, calls in a run',
      measured: `${batched.calls} (per design: ${perDesign.calls})`,
      target: '40 (paper 484)',
      met: batched.calls <= 40,
    },
    {
      name: "Its input against the per-design mode's",
      measured: `1/${ratio.toFixed(1)} (${formatCount(batched.input)} of ${formatCount(perDesign.input)} tokens)`,
      target: '1/8',
      met: ratio >= 8,
    },
    {
      name: `The whole command, with replies after ${REPLY_SECONDS} s`,
      measured: `${batched.seconds.toFixed(1)} s`,
      target: '16 s (paper 323 s)',
      met: batched.seconds <= 16,
    },
  ];
};
