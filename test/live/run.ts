// Sends each kind of request to Claude once, and says how it fared. It spends money, so `npm test` leaves it out.

import { parseArgs } from 'node:util';
import { attemptAsync } from 'es-toolkit';
import { quickEvaluator } from '../../bench/optimizer/quick-evaluator.ts';
import { askClaude } from '../../src-main/advisor/ask.ts';
import { claudeAdvisor, listModels } from '../../src-main/advisor/claude.ts';
import type { Consultation } from '../../src-main/advisor/contract.ts';
import { DEFAULT_MODEL } from '../../src-main/advisor/models.ts';
import { draftingPrompt, draftProblem } from '../../src-main/advisor/tasks/draft.ts';
import { budgetWithin } from '../../src-main/campaign/budget.ts';
import { consultation } from '../../src-main/campaign/consult.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { bundledPoolFor, poolEvaluator } from '../../src-main/evaluation/pool.ts';
import { listExamples, loadProblem } from '../../src-main/files/load-problem.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { type MethodInput, methodSchema } from '../../src-shared/campaign/method.ts';
import { messageOf } from '../../src-shared/errors.ts';
import { formatCost, formatCount } from '../../src-shared/format.ts';
import { PINNED } from '../support/free-form.ts';
import { THREE_POINT_GLIDER } from '../support/three-point-glider.ts';

const SPENDING_CAP = 1;

const { values: options } = parseArgs({
  options: {
    model: { type: 'string', default: DEFAULT_MODEL },
    workspace: { type: 'string' },
    'base-url': { type: 'string', default: 'https://api.anthropic.com' },
  },
});
const apiKey = process.env.FOILWRIGHT_LIVE_KEY;
if (!apiKey) {
  console.error(`Set FOILWRIGHT_LIVE_KEY to an API key that may spend up to ${formatCost(SPENDING_CAP)}.`);
  process.exit(1);
}
// The SDK reads some of these by itself, and ANTHROPIC_CUSTOM_HEADERS can hold another key.
for (const name of Object.keys(process.env)) if (name.startsWith('ANTHROPIC_')) delete process.env[name];

const connection = {
  apiKey,
  baseUrl: options['base-url'],
  workspaceId: options.workspace,
  timeoutSeconds: 300,
};
const claude = claudeAdvisor(async () => connection);
const benchmark = { ...loadProblem('paper-benchmark'), budget: { initial: 3, iterations: 1 } };
const logs: CampaignLog[] = [];
const calls = () => logs.flatMap(({ state }) => state.calls);
const spent = () => calls().reduce((total, { cost }) => total + cost, 0);
const parts = {
  optimizer,
  evaluator: async () => poolEvaluator(bundledPoolFor(benchmark) ?? []),
  claude: async () => claude,
  budget: budgetWithin(
    () => SPENDING_CAP - spent(),
    () => new Error(`The next call could pass ${formatCost(SPENDING_CAP)}.`),
  ),
};

function newLog(problem: typeof benchmark, method: MethodInput): CampaignLog {
  const log = CampaignLog.inMemory(problem, methodSchema.parse({ model: options.model, ...method }));
  logs.push(log);
  return log;
}

function lent(log: CampaignLog): Consultation {
  return consultation({ ...parts, log, signal: new AbortController().signal });
}

async function campaign(method: MethodInput): Promise<CampaignLog> {
  const log = newLog(benchmark, { advisor: 'claude', strategy: 'cycle-3', orderings: 1, ...method });
  await runCampaign(log, parts);
  if (log.state.pause) throw new Error(log.state.pause.message);
  return log;
}

async function deliberation(): Promise<void> {
  const log = newLog(PINNED, { advisor: 'claude' });
  await runCampaign(log, { ...parts, evaluator: async () => quickEvaluator(PINNED) });
  const { pause, deliberations } = log.state;
  if (!deliberations[0]?.conclusion) throw new Error(pause?.message ?? 'It concluded nothing.');
}

/** Its regions are ranges, where the benchmark's are lists, so it sends other schemas. */
const freeForm = () => lent(newLog(loadProblem(THREE_POINT_GLIDER), {}));

const CHECKS: Record<string, () => Promise<unknown>> = {
  'The list of models': () => listModels(connection),
  'Roles, starts, a hypothesis and predictions': () => campaign({ init: 'diamond' }),
  'Predictions one by one, with a shared prefix': () =>
    campaign({ init: 'random', predictions: 'per-design', shortlistSize: 2 }),
  'Free-form starts': () => claude.proposeStarts(freeForm(), 3),
  'A deliberation with tools': deliberation,
  'A region from words': () => claude.regionFromText(freeForm(), 'Keep the thickness between 9 and 10 %.'),
  'A question': () => claude.answer(freeForm(), 'What limits this section at its highest lift?'),
  'A problem from a description': () =>
    draftProblem(
      askClaude(async () => connection, freeForm(), draftingPrompt(listExamples()), 0),
      {
        text: 'A 3 m glider of 4 kg, with a 280 mm chord.',
      },
    ),
};

for (const [name, check] of Object.entries(CHECKS)) {
  const before = calls().length;
  const [error] = await attemptAsync(check);
  const made = calls().slice(before);
  // The spending cap rests on the limits that such a count has passed.
  const doubt = made.some(({ atMost, fault }) => atMost && !fault) && 'Its usage could not be believed.';
  const failure = error ? messageOf(error) : doubt;
  console.log(failure ? `FAILED  ${name}: ${failure}` : `ok      ${name}`);
  for (const { purpose, inputTokens, cachedTokens, outputTokens, seconds, fault } of made) {
    const tokens = `${inputTokens} tokens in (${cachedTokens} cached), ${outputTokens} out`;
    console.log(
      `          ${purpose}: ${tokens}, ${seconds.toFixed(1)} s${fault ? `; not used: ${fault}` : ''}`,
    );
  }
  if (failure) process.exitCode = 1;
}
console.log(`${formatCount(calls().length, 'call')} to ${options.model}, ${formatCost(spent())}`);
