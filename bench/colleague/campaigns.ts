import { mean, sum } from 'd3-array';
import { claudeAdvisor } from '../../src-main/advisor/claude.ts';
import type { Connect } from '../../src-main/advisor/contract.ts';
import { costOf, DEFAULT_MODEL, type Tokens } from '../../src-main/advisor/models.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { LoopContext } from '../../src-main/campaign/loop-context.ts';
import type { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { type MethodInput, methodSchema } from '../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';

/** A stand-in or a relay counts 4 characters as a token, and tables of figures take more tokens than that. */
const TOKENS_FOR_EACH_COUNTED = 4 / 3;
/** In each turn. It is assumed, as neither of them thinks. */
const THINKING_TOKENS = 600;

/** One unattended campaign on XFOIL. Without `connect`, it has the built-in advisor. Checks and layers only fill the prompts. */
export async function campaignOn(
  xfoil: Xfoil,
  problem: Problem,
  method: MethodInput,
  connect?: Connect,
  inspects = connect !== undefined,
): Promise<LoopContext> {
  const advisor = connect ? 'claude' : 'builtin';
  const context: LoopContext = {
    log: CampaignLog.inMemory(problem, methodSchema.parse({ ...method, advisor })),
    signal: new AbortController().signal,
    optimizer: createOptimizer(),
    evaluator: async () => xfoilEvaluator(xfoil),
    claude: async () => claudeAdvisor(connect as Connect),
    inspector: inspects ? () => xfoil : undefined,
  };
  await runCampaign(context.log, context);
  const { pause } = context.log.state;
  if (pause) throw new Error(`A campaign on "${problem.name}" paused: ${pause.message}`);
  return context;
}

/** By what share one campaign's best is better than another's. NaN unless both have one. */
export function gainOver(other: CampaignState, state: CampaignState): number {
  const [before, after] = [other, state].map((each) => bestOf(each)?.outcome.objective ?? Number.NaN);
  return (direction(state.problem) * (after - before)) / Math.abs(before);
}

export interface ReviewSize {
  turns: number;
  /** Of the last request, which holds all the others. */
  prompt: number;
  output: number;
  dollars: number;
}

/** Each deliberation at the default model's list price. Its first turn finds the cache cold, and each later one reads the one before. */
export function reviewSizes({ deliberations, calls }: CampaignState): ReviewSize[] {
  return deliberations.map(({ seq, ended }) => {
    const own = calls.filter((call) => call.seq > seq && call.seq < (ended?.seq ?? Number.POSITIVE_INFINITY));
    const inputs = own.map(
      ({ inputTokens }, turn) => TOKENS_FOR_EACH_COUNTED * inputTokens + turn * THINKING_TOKENS,
    );
    const turns = own.map(({ outputTokens }, turn): Tokens => {
      const cacheRead = inputs[turn - 1] ?? 0;
      const output = TOKENS_FOR_EACH_COUNTED * outputTokens + THINKING_TOKENS;
      return { uncached: 0, cacheRead, cacheWrite: inputs[turn] - cacheRead, output };
    });
    return {
      turns: turns.length,
      prompt: inputs.at(-1) ?? 0,
      output: sum(turns, ({ output }) => output),
      dollars: sum(turns, (tokens) => costOf(DEFAULT_MODEL, tokens)),
    };
  });
}

export function describeSizes(sizes: ReviewSize[]): string {
  const [turns, prompt, output, dollars] = (['turns', 'prompt', 'output', 'dollars'] as const).map((part) =>
    Number(mean(sizes, (size) => size[part])),
  );
  const dearest = Math.max(...sizes.map((size) => size.dollars));
  return `$${dollars.toFixed(3)} (dearest of ${sizes.length}: $${dearest.toFixed(3)}): ${turns.toFixed(1)} turns, ${Math.round(prompt)} tokens in the last prompt, ${Math.round(output)} written`;
}
