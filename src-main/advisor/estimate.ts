import { sumBy } from 'es-toolkit';
import { gapFor, isColleague } from '../../src-shared/campaign/colleague.ts';
import { isAdvisedByClaude, isTopology, type Method } from '../../src-shared/campaign/method.ts';
import type { Usage } from '../../src-shared/campaign/state.ts';
import { topologyNodes } from '../../src-shared/campaign/topology.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { MAX_SHOWN } from './digest.ts';
import { costOf, modelFor, NO_TOKENS, type Purpose } from './models.ts';
import { predictionPlan } from './tasks/predict.ts';
import { unassigned } from './tasks/starts.ts';
import { type Vocabulary, vocabularyOf } from './vocabulary.ts';

const CHARACTERS_PER_TOKEN = 3.5;

/** Typical sizes, in tokens. The allowances for thinking are assumed, not measured. */
const SIZES = {
  instructions: 250,
  prose: 200,
  role: 70,
  cell: 3,
  field: 10,
  thinking: 600,
  briefThinking: 200,
};

/** A typical deliberation: its turns, and each one's tokens of tools, evidence and results, and of calls. */
const DELIBERATION = { turns: 3, input: 9000, output: 300 };

/** A number of like calls, with the size of each beyond the system prompt and instructions. */
interface Calls {
  purpose: Purpose;
  count: number;
  input: number;
  output: number;
}

/** What one campaign is likely to use, with no edits, no second asking and no saving from the cache. */
export function estimateUsage(problem: Problem, method: Method): Omit<Usage, 'cachedTokens'> {
  const vocabulary = vocabularyOf(problem, method);
  const fixed = Math.ceil(vocabulary.system.length / CHARACTERS_PER_TOKEN) + SIZES.instructions;
  const calls = [...startCalls(problem, method, vocabulary), ...iterationCalls(problem, method, vocabulary)];
  const total = (each: (calls: Calls) => number): number => sumBy(calls, (like) => like.count * each(like));
  return {
    calls: total(() => 1),
    inputTokens: total(({ input }) => fixed + input),
    outputTokens: total(({ output }) => output),
    cost: total(({ purpose, input, output }) =>
      costOf(modelFor(method, purpose), { ...NO_TOKENS, uncached: fixed + input, output }),
    ),
  };
}

function startCalls({ budget }: Problem, { init, roles }: Method, { parameters }: Vocabulary): Calls[] {
  if (!isTopology(init)) return [];
  const nodes = topologyNodes(init);
  const planned = unassigned(nodes, roles).length;
  const values = budget.initial * parameters.length;
  const planning: Calls = {
    purpose: 'roles',
    count: Math.min(planned, 1),
    input: nodes.length * SIZES.field,
    output: SIZES.thinking + planned * SIZES.role,
  };
  const proposing = nodes.map(
    ({ parents }): Calls => ({
      purpose: 'starts',
      count: 1,
      input: SIZES.role + parents.length * (SIZES.role + values * SIZES.cell),
      output: SIZES.thinking + SIZES.role + values * SIZES.field,
    }),
  );
  return [planning, ...proposing];
}

function deliberationCalls({ budget: { initial, iterations } }: Problem, method: Method): Calls {
  const gap = Math.max(method.batchSize, gapFor(initial + iterations));
  const deliberations = Math.ceil(iterations / gap);
  return {
    purpose: 'deliberate',
    count: DELIBERATION.turns * (method.updateHypothesis ? deliberations : Math.min(deliberations, 1)),
    input: DELIBERATION.input,
    output: SIZES.thinking + DELIBERATION.output,
  };
}

function iterationCalls(problem: Problem, method: Method, vocabulary: Vocabulary): Calls[] {
  if (!isAdvisedByClaude(method)) return [];
  if (isColleague({ problem, method })) return [deliberationCalls(problem, method)];
  const { budget, points } = problem;
  const { orderings, perDesign } = predictionPlan(method);
  const parameters = vocabulary.parameters.length;
  const observationCells = parameters + 3 + (vocabulary.informed ? 3 * points.length : 0);
  const belief = SIZES.prose + parameters * SIZES.field;
  const candidates = perDesign ? 1 : method.shortlistSize;
  const calls: Calls[] = [];
  for (let solved = 0; solved < budget.iterations; solved += method.batchSize) {
    const evidence = Math.min(budget.initial + solved, MAX_SHOWN) * observationCells * SIZES.cell + belief;
    if (method.updateHypothesis || solved === 0) {
      calls.push({ purpose: 'update', count: 1, input: evidence, output: SIZES.thinking + belief });
    }
    calls.push({
      purpose: 'predict',
      count: (orderings * method.shortlistSize) / candidates,
      input: evidence + candidates * (parameters + 1) * SIZES.cell,
      output: SIZES.briefThinking + candidates * SIZES.field,
    });
  }
  return calls;
}
