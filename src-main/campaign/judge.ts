import { MOST_LEADERS, nextLeaders } from '../../src-shared/campaign/leaders.ts';
import type { Observation } from '../../src-shared/campaign/observation.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { pressuresOf } from './attachments.ts';
import { overlookedIn } from './contenders.ts';
import { admitted, confirmContenders, confirmNearest, jobFor } from './evaluate.ts';
import type { LoopContext } from './loop-context.ts';

/** Solves what these designs lack, side by side. */
async function complete(context: LoopContext, leaders: Observation[]): Promise<void> {
  const { log, signal } = context;
  const { problem } = log.state;
  const evaluator = await context.evaluator();
  const completions: Promise<void>[] = [];
  for (const { index, design, evaluation: before } of leaders) {
    // XFOIL's are logged in order, so that a run repeats. A command's may have taken hours, and wait for nothing.
    const turn = evaluatorOf(problem).repeatable ? completions.at(-1) : undefined;
    const completion = evaluator.solve(jobFor(problem, design), signal).then(async (solution) => {
      await turn;
      const added = admitted(log.state, index, solution);
      const evaluation = { ...added, solverRuns: before.solverRuns + added.solverRuns };
      log.append({ type: 'results-added', index, evaluation }, pressuresOf(log.state, index, solution));
    });
    completions.push(completion);
  }
  await Promise.allSettled(completions);
  await Promise.all(completions);
}

/** After a change of the brief or the lock: solves what the leaders lack, and confirms whichever is now the best. */
export async function judgeAgain(context: LoopContext): Promise<void> {
  const { log } = context;
  for (let leaders = nextLeaders(log.state); leaders.length > 0; leaders = nextLeaders(log.state))
    await complete(context, leaders);
  await confirmContenders(context);
  log.append({ type: 'best-judged' });
}

/** Settles the best of a campaign that ends. A leader that does not hold leaves room for those that trailed it. */
export async function judgeAtLast(context: LoopContext): Promise<void> {
  await confirmContenders(context);
  for (let left = MOST_LEADERS; left > 0; left--) {
    const next = overlookedIn(context.log.state).slice(0, 1);
    if (next.length === 0) break;
    await complete(context, next);
    await confirmContenders(context);
  }
  await confirmNearest(context);
}
