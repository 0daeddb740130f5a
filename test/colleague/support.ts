import { quickEvaluator } from '../../bench/optimizer/quick-evaluator.ts';
import { claudeAdvisor } from '../../src-main/advisor/claude.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { type MethodInput, methodSchema } from '../../src-shared/campaign/method.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { type ProblemInput, problemSchema } from '../../src-shared/problem/schema.ts';
import { claudeForTest } from '../support/claude.ts';
import type { RecordedRequest, StandInOptions } from '../support/claude-stand-in.ts';
import { type Block, call } from '../support/claude-tools.ts';

/** Its budget allows one tested claim. */
export const CRUISE = {
  name: 'Cruise',
  shape: { family: 'cst', baseline: 'naca2412' },
  points: [{ cl: 0.5, re: 1e6, cm: { min: -0.08 } }],
  objective: 'min-drag',
  constraints: { thickness: { min: 0.1 } },
  budget: { initial: 2, iterations: 3 },
} satisfies ProblemInput;

export const conclude = (fields: object = {}): Block =>
  call('conclude', { hypothesis: 'Thinner is better.', ...fields });

type Script = (request: RecordedRequest) => Block[] | undefined;

/** One reply for each turn, and after them a conclusion. */
export function turns(...script: Script[]): Script {
  return (request) => script[request.turn]?.(request) ?? [conclude()];
}

export const callsIn = ({ deliberations }: CampaignState) =>
  deliberations.flatMap((each) => each.turns.flatMap(({ calls }) => calls));

interface Setup extends Omit<StandInOptions, 'replies'> {
  job?: Partial<ProblemInput>;
  method?: MethodInput;
}

/** A campaign that nobody attends, through the real SDK, with the prior in XFOIL's place. */
export async function unattended(deliberate?: Script, { job, method, ...options }: Setup = {}) {
  const claude = await claudeForTest({ ...options, replies: { deliberate } });
  const problem = problemSchema.parse({ ...CRUISE, ...job });
  const log = CampaignLog.inMemory(problem, methodSchema.parse({ advisor: 'claude', ...method }));
  const parts = {
    optimizer,
    evaluator: async () => quickEvaluator(problem),
    claude: async () => claudeAdvisor(claude.connect),
  };
  const run = async (withoutAdvisor = false): Promise<CampaignState> => {
    if (log.state.pause) log.append({ type: 'resumed', withoutAdvisor });
    await runCampaign(log, parts);
    return log.state;
  };
  return { claude, log, parts, run };
}
