import { setImmediate as nextTurn } from 'node:timers/promises';
import { beats, bestFirst, bestOf, isConfirmed, outcomeOf } from '../../src-shared/campaign/best.ts';
import { pendingAt } from '../../src-shared/campaign/designs.ts';
import type { Subject } from '../../src-shared/campaign/events.ts';
import { failingFalsehoods } from '../../src-shared/campaign/gate.ts';
import { nearestOf } from '../../src-shared/campaign/nearest.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import type { CampaignState, PendingDesign } from '../../src-shared/campaign/state.ts';
import { strategyOf } from '../../src-shared/campaign/strategy.ts';
import { conditionsOf } from '../../src-shared/campaign/subject.ts';
import { fileReply, type LoggedEvaluation } from '../../src-shared/evaluation.ts';
import { OUTPUTS } from '../../src-shared/measures/point.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { evaluatorName, evaluatorOf, sourceOf } from '../../src-shared/problem/evaluators.ts';
import { onlyLimitsReadStall } from '../../src-shared/problem/needs.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Job, Solution } from '../evaluation/contract.ts';
import { pressuresOf } from './attachments.ts';
import { type Contends, contendsAtLast, contendsNow, mayLead } from './contenders.ts';
import type { LoopContext } from './loop-context.ts';

/** Sections are built on first use, as a looked-up result needs none. */
export function jobFor(problem: Problem, design: Design): Job {
  const space = designSpace(problem);
  let cases: Job['cases'] | undefined;
  return {
    design,
    get cases() {
      cases ??= space.cases(design);
      return cases;
    },
  };
}

/** The stall is half of XFOIL's work, and most of a search's own designs turn out to trail the best without it. */
function defersStall({ problem, method }: CampaignState, { chosenBy }: PendingDesign): boolean {
  return (
    chosenBy === 'optimizer' &&
    evaluatorName(problem) === 'xfoil' &&
    strategyOf(method).model === 'composite' &&
    onlyLimitsReadStall(problem)
  );
}

function shortOfStall({ design, cases }: Job): Job {
  return {
    design,
    cases: cases.map((each) => ({ ...each, wanted: each.wanted?.filter((name) => !OUTPUTS[name].atStall) })),
  };
}

/** Solves the pending designs side by side, and logs them in the order in which they were proposed. */
export async function evaluatePending(context: LoopContext): Promise<void> {
  const { pending } = context.log.state;
  const siblings = pending.length > 1 ? new AbortController() : null;
  const signal = siblings ? AbortSignal.any([context.signal, siblings.signal]) : context.signal;
  const solutions = pending.map((design) => solve({ ...context, signal }, design));
  const allEnded = Promise.allSettled(solutions);
  try {
    for (const [place, design] of pending.entries()) {
      // Results that are looked up, cached or imported wait on nothing, and would shut out Ctrl-C and the API.
      await nextTurn();
      const solution = await solutions[place];
      if (pendingAt(context.log.state, design.index)) await settle(context, design, solution);
    }
  } catch (error) {
    siblings?.abort();
    await allEnded;
    throw error;
  }
}

export function admitted(state: CampaignState, subject: Subject, { evaluation }: Solution): LoggedEvaluation {
  const conditions = conditionsOf(state, subject);
  return fileReply(failingFalsehoods(evaluation, conditions), conditions);
}

async function solve({ log, evaluator, signal }: LoopContext, pending: PendingDesign): Promise<Solution> {
  const { index, design, known } = pending;
  if (known) return { evaluation: known, pressures: [] };
  const job = jobFor(log.state.problem, design);
  const asked = defersStall(log.state, pending) ? shortOfStall(job) : job;
  const solution = await (await evaluator()).solve(asked, signal);
  // XFOIL's results are safe in its cache; a command's may have taken hours and exist nowhere else.
  if (!sourceOf(solution.evaluation).repeatable)
    log.append({ type: 'result-received', index, evaluation: admitted(log.state, index, solution) });
  return solution;
}

async function withStallIfLeading(
  { log: { state }, evaluator, signal }: LoopContext,
  pending: PendingDesign,
  sofar: Solution,
): Promise<Solution> {
  const outcome = outcomeOf(state, pending, sofar.evaluation);
  if (outcome.status !== 'unchecked' || !mayLead(state, outcome)) return sofar;
  const whole = await (await evaluator()).solve(jobFor(state.problem, pending.design), signal);
  const solverRuns = sofar.evaluation.solverRuns + whole.evaluation.solverRuns;
  return { ...whole, evaluation: { ...whole.evaluation, solverRuns } };
}

async function settle(context: LoopContext, pending: PendingDesign, sofar: Solution): Promise<void> {
  const { log, evaluator, signal } = context;
  const first = await withStallIfLeading(context, pending, sofar);
  const { state } = log;
  const { index, design } = pending;
  const outcome = outcomeOf(state, pending, first.evaluation);
  const wouldBeBest = contendsNow(state, { outcome, chosenBy: pending.chosenBy });
  const solution =
    wouldBeBest && !isConfirmed(first.evaluation)
      ? await (await evaluator()).confirm(jobFor(state.problem, design), first, signal)
      : first;
  log.append(
    { type: 'design-evaluated', index, evaluation: admitted(state, index, solution) },
    pressuresOf(state, index, solution),
  );
}

export async function confirmLate(
  { log, evaluator, signal }: LoopContext,
  { index, design, evaluation, outcome }: Observation,
): Promise<void> {
  const first = { evaluation, pressures: [] };
  const job = jobFor(log.state.problem, design);
  const asked = outcome.status === 'unchecked' ? shortOfStall(job) : job;
  const solution = await (await evaluator()).confirm(asked, first, signal);
  log.append(
    { type: 'results-added', index, evaluation: admitted(log.state, index, solution) },
    pressuresOf(log.state, index, solution),
  );
}

/** Confirms, best first, designs that were spared it: for leading by a hair, or trailing a best that has since fallen. */
export async function confirmContenders(
  context: LoopContext,
  contends: Contends = contendsAtLast,
): Promise<void> {
  const { log } = context;
  const { problem, observations } = log.state;
  if (!evaluatorOf(problem).repeatable) return;
  for (const contender of bestFirst(problem, observations)) {
    if (!beats(problem, contender.outcome, bestOf(log.state))) return;
    if (contends(log.state, contender)) await confirmLate(context, contender);
  }
}

/** A campaign that ends with no best offers the nearest design, so that has to hold as a best would. */
export async function confirmNearest(context: LoopContext): Promise<void> {
  const nearest = nearestOf(context.log.state);
  if (!nearest || isConfirmed(nearest.evaluation) || !evaluatorOf(context.log.state.problem).repeatable)
    return;
  await confirmLate(context, nearest);
  await confirmNearest(context);
}
