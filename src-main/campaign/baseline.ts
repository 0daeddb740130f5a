import { failingFalsehoods } from '../../src-shared/campaign/gate.ts';
import { casesOf, conditionsOf } from '../../src-shared/campaign/subject.ts';
import { fileReply, type Reply } from '../../src-shared/evaluation.ts';
import { isSolved, isTrusted } from '../../src-shared/flow.ts';
import { sentences } from '../../src-shared/format.ts';
import { describeGiven } from '../../src-shared/problem/describe-point.ts';
import { evaluatorOf, sourceOf } from '../../src-shared/problem/evaluators.ts';
import { lackIn } from '../../src-shared/problem/needs.ts';
import { needsBaseline, pointsHeldToBaseline } from '../../src-shared/problem/objective.ts';
import { leaderOf, pointName } from '../../src-shared/problem/operating-points.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { Evaluator, Job, Solution } from '../evaluation/contract.ts';
import { pressuresOf } from './attachments.ts';
import { expectedAt } from './doubts.ts';
import type { CampaignLog } from './log.ts';
import { Halt, type LoopContext } from './loop-context.ts';
import { bestTrim } from './trim.ts';

function needsTrim({ state }: CampaignLog): boolean {
  const { baseline, pointVariables } = designSpace(state.problem);
  return baseline !== null && state.baselineSettings === null && pointVariables.flat().length > 0;
}

async function confirmed(evaluator: Evaluator, job: Job, signal: AbortSignal): Promise<Solution> {
  const solution = await evaluator.confirm(job, await evaluator.solve(job, signal), signal);
  const flows = job.cases.map(({ flow }) => flow);
  return { ...solution, evaluation: failingFalsehoods(solution.evaluation, flows) };
}

/** A tunnel or a command is too slow to search with, so the prior chooses the baseline's settings for it. */
export async function trimByPrior(log: CampaignLog): Promise<void> {
  if (!needsTrim(log)) return;
  const { baseline, conditions, home } = designSpace(log.state.problem);
  const settings = await bestTrim(
    log.state.problem,
    async (trial, point) =>
      baseline && expectedAt(baseline.surfaces, conditions({ ...home, ...trial })[point]),
  );
  log.append({ type: 'baseline-trimmed', settings });
}

/** Returns how many runs of the solver it took. */
async function trimBySolving({ log, signal }: LoopContext, evaluator: Evaluator): Promise<number> {
  const { baselineCases } = designSpace(log.state.problem);
  let solverRuns = 0;
  const settings = await bestTrim(log.state.problem, async (trial, point, confirm) => {
    const all = baselineCases(trial);
    const cases = [point, leaderOf(log.state.problem, point)].flatMap((place) => all[place] ?? []);
    const job = { design: null, cases };
    const { evaluation } = await (confirm ? confirmed(evaluator, job, signal) : evaluator.solve(job, signal));
    solverRuns += evaluation.solverRuns;
    const [result] = evaluation.points;
    return isTrusted(result) ? result : null;
  });
  log.append({ type: 'baseline-trimmed', settings });
  return solverRuns;
}

/** A baseline that cannot reach a point is no obstacle, unless a limit there is its own or another try may do. */
function haltIfUnusable(problem: Problem, reply: Reply): void {
  for (const [place, point] of reply.points.entries()) {
    const lack = isSolved(point) ? lackIn(problem, place, point) : null;
    if (point.status === 'confirmed' && !lack) continue;
    const fault = sentences(
      `Designs are judged against the baseline, but it has no result at ${pointName(problem, place)} (${describeGiven(problem.points[place])})`,
      isSolved(point) ? (lack ?? point.doubt) : point.cause,
    );
    // XFOIL would only repeat itself, where a command may be mended and run again.
    if (needsBaseline(problem) && (!sourceOf(reply).repeatable || point.status === 'timeout'))
      throw new Halt('evaluator', fault);
    if (pointsHeldToBaseline(problem).includes(place))
      throw new Halt(
        'baseline',
        `${fault} Change the brief to give a number in place of the baseline's own value there.`,
      );
  }
}

/** The baseline gets the freedom of flap, angle and lift that the designs have, or their gain would be false. */
export async function solveBaseline(context: LoopContext): Promise<void> {
  const { log, signal } = context;
  const { problem } = log.state;
  const evaluator = await context.evaluator();
  if (!evaluatorOf(problem).cheap) await trimByPrior(log);
  const trimRuns = needsTrim(log) ? await trimBySolving(context, evaluator) : 0;

  const solution = await confirmed(
    evaluator,
    { design: null, cases: casesOf(log.state, 'baseline') },
    signal,
  );
  const evaluation = { ...solution.evaluation, solverRuns: solution.evaluation.solverRuns + trimRuns };
  haltIfUnusable(problem, evaluation);
  log.append(
    { type: 'baseline-evaluated', evaluation: fileReply(evaluation, conditionsOf(log.state, 'baseline')) },
    pressuresOf(log.state, 'baseline', solution),
  );
}
