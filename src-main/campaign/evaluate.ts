import { setImmediate as nextTurn } from 'node:timers/promises';
import { beats, bestFirst, bestOf, isConfirmed, outcomeOf } from '../../src-shared/campaign/best.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import type { PendingDesign } from '../../src-shared/campaign/state.ts';
import { isSolved } from '../../src-shared/flow.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Job, Solution } from '../evaluation/contract.ts';
import type { Attachments } from '../store/campaign-store.ts';
import { designKey } from './attachments.ts';
import { Halt, type Run } from './run.ts';

/** A null design is the baseline. Sections are built on first use, as a looked-up result needs none. */
export function jobFor(problem: Problem, design: Design | null): Job {
  const space = designSpace(problem);
  let cases: Job['cases'] | undefined;
  return {
    design,
    get cases() {
      cases ??= design ? space.cases(design) : (space.baseline?.cases ?? []);
      return cases;
    },
  };
}

function pressuresOf(problem: Problem, design: Design | null, { pressures }: Solution): Attachments {
  return pressures.some(Boolean) ? { [designKey('pressures', problem, design)]: pressures } : {};
}

export async function solveBaseline({ log, evaluator: open, signal }: Run): Promise<void> {
  const { problem } = log.state;
  const evaluator = await open();
  const job = jobFor(problem, null);
  const solution = await evaluator.confirm(job, await evaluator.solve(job, signal), signal);
  const { evaluation } = solution;
  const unusable = evaluation.points.findIndex(({ status }) => status !== 'confirmed');
  if (unusable >= 0 && problem.objective === 'min-drag') {
    const point = evaluation.points[unusable];
    throw new Halt(
      'evaluator',
      `Drag is measured against the baseline's, but the baseline has no result at point ${unusable + 1}. ` +
        `${isSolved(point) ? 'Its solves disagree.' : point.cause} Change that point, or the baseline.`,
    );
  }
  log.append({ type: 'baseline-evaluated', evaluation }, pressuresOf(problem, null, solution));
}

/** Solves the pending designs side by side, and folds them in the order in which they were proposed. */
export async function evaluatePending(run: Run): Promise<void> {
  const { problem, pending } = run.log.state;
  const batch = problem.evaluator === 'manual' ? pending.slice(0, 1) : pending;
  const siblings = batch.length > 1 ? new AbortController() : null;
  const signal = siblings ? AbortSignal.any([run.signal, siblings.signal]) : run.signal;
  const solutions = batch.map((design) => solve({ ...run, signal }, design));
  const allEnded = Promise.allSettled(solutions);
  try {
    for (const [place, design] of batch.entries()) {
      // Results that are looked up, cached or imported wait on nothing, and would shut out Ctrl-C and the API.
      await nextTurn();
      await settle(run, design, await solutions[place]);
    }
  } catch (error) {
    siblings?.abort();
    await allEnded;
    throw error;
  }
}

async function solve(
  { log, evaluator, signal }: Run,
  { index, design, known }: PendingDesign,
): Promise<Solution> {
  if (known) return { evaluation: known, pressures: [] };
  const solution = await (await evaluator()).solve(jobFor(log.state.problem, design), signal);
  // XFOIL's results are safe in its cache; a command's may have taken hours and exist nowhere else.
  const { evaluation } = solution;
  if (evaluation.source === 'command') log.append({ type: 'result-received', index, evaluation });
  return solution;
}

async function settle(
  { log, evaluator, signal }: Run,
  pending: PendingDesign,
  first: Solution,
): Promise<void> {
  const { state } = log;
  const wouldBeBest = beats(state.problem, outcomeOf(state, pending, first.evaluation), bestOf(state));
  const solution =
    wouldBeBest && !isConfirmed(first.evaluation) && state.problem.evaluator !== 'manual'
      ? await (await evaluator()).confirm(jobFor(state.problem, pending.design), first, signal)
      : first;
  log.append(
    { type: 'design-evaluated', index: pending.index, evaluation: solution.evaluation },
    pressuresOf(state.problem, pending.design, solution),
  );
}

/** Once a mistyped best is corrected, designs that only it had beaten need the confirmation that they were spared. */
export async function confirmContenders({ log, evaluator, signal }: Run): Promise<void> {
  const { problem, observations } = log.state;
  if (problem.evaluator !== 'xfoil' && problem.evaluator !== 'pool') return;
  const leads = ({ outcome }: Observation): boolean => beats(problem, outcome, bestOf(log.state));

  for (const contender of bestFirst(problem, observations)) {
    if (!leads(contender)) return;
    const first = { evaluation: contender.evaluation, pressures: [] };
    const { evaluation } = await (await evaluator()).confirm(
      jobFor(problem, contender.design),
      first,
      signal,
    );
    log.append({ type: 'result-corrected', subject: contender.index, evaluation });
  }
}
