import { join } from 'node:path';
import { omit } from 'es-toolkit';
import { changeBrief } from '../../src-main/campaign/brief.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { answerReview } from '../../src-main/campaign/review.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { formatChange, formatObjective } from '../../src-shared/format.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { SEEDS } from './support.ts';

/** In designs: the full job's, those before the change, and those after it. */
export interface Sizes {
  whole: number;
  before: number;
  after: number;
}

const SIZES: Sizes = { whole: 45, before: 20, after: 15 };
const MOST_SHORTFALL = 0.01;
const LOCKED_THICKNESS = { min: 10, max: 11 };

/** A campaign on XFOIL that counts how often the same outputs of the same point are asked again. */
function campaignOf(problem: Problem, designs: number, seed: number) {
  const initial = Math.min(problem.budget.initial, designs - 1);
  const budget = { initial, iterations: designs - initial };
  const log = CampaignLog.inMemory({ ...problem, budget }, methodSchema.parse({ seed, advisor: 'builtin' }));
  const xfoil = xfoilEvaluator(new Xfoil({ cache: new Map() }));
  const asked: string[] = [];
  const solve: typeof xfoil.solve = (job, signal) => {
    asked.push(...job.cases.map(({ flow, wanted }) => JSON.stringify([job.design, flow, wanted])));
    return xfoil.solve(job, signal);
  };
  const parts = {
    optimizer,
    evaluator: async () => ({ ...xfoil, solve }),
    claude: () => Promise.reject(new Error('This benchmark calls no model.')),
  };
  return {
    log,
    repeats: () => asked.length - new Set(asked).size,
    /** The best objective, or NaN without one. */
    async run(unattended?: number): Promise<number> {
      await runCampaign(log, parts, { unattended });
      if (log.state.pause) throw new Error(log.state.pause.message);
      return bestOf(log.state)?.outcome.objective ?? Number.NaN;
    },
  };
}

interface Trial {
  reached: number;
  reference: number;
  repeats: number;
}

async function limitsAddedLate(job: Problem, { whole, before, after }: Sizes, seed: number): Promise<Trial> {
  const loose = { ...job, points: job.points.map((point) => omit(point, ['cm', 'clMax'])) };
  const { log, run, repeats } = campaignOf(loose, before, seed);
  await run();
  const { budget } = log.state.problem;
  changeBrief(log, { ...job, budget: { ...budget, iterations: budget.iterations + after } });
  return { reached: await run(), reference: await campaignOf(job, whole, seed).run(), repeats: repeats() };
}

async function lockedLate(job: Problem, { before, after }: Sizes, seed: number): Promise<Trial> {
  const { log, run, repeats } = campaignOf(job, before + after, seed);
  await run(before - log.state.problem.budget.initial);
  const round = openRound(log.state);
  const region = { ...round?.advice?.region, thickness: LOCKED_THICKNESS };
  await answerReview(log, optimizer, round?.review?.seq ?? 0, { region, lock: true });
  const { min, max } = LOCKED_THICKNESS;
  const limited = withLimit(job, { measure: 'thickness', min: min / 100, max: max / 100 });
  return {
    reached: await run(),
    reference: await campaignOf(limited, before + after, seed).run(),
    repeats: repeats(),
  };
}

export async function changedBriefRows(job: Problem, sizes: Sizes, seeds: number[]): Promise<BenchRow[]> {
  const { whole, before, after } = sizes;
  const trials = {
    [`CM and CLmax limited after ${before} designs, ${after} later, against the full job at ${whole}`]:
      limitsAddedLate,
    [`Thickness locked after ${before} designs, ${after} later, against that limit from the start`]:
      lockedLate,
  };
  const shortfall = ({ reached, reference }: Trial): number => direction(job) * (1 - reached / reference);
  const rows: BenchRow[] = [];
  for (const [name, trial] of Object.entries(trials)) {
    const results: Trial[] = [];
    for (const seed of seeds) results.push(await trial(job, sizes, seed));
    rows.push({
      name,
      measured: results
        .map(
          (each) =>
            `${formatObjective(each.reached)} against ${formatObjective(each.reference)} (${formatChange(shortfall(each))} worse, ${each.repeats} asked twice)`,
        )
        .join('; '),
      target: 'within 1 %, with no point asked twice',
      met: results.every((each) => shortfall(each) <= MOST_SHORTFALL && each.repeats === 0),
    });
  }
  return rows;
}

/** What it costs to state a limit late, in the brief or as a lock, on the shared folder's glider. */
export function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  return changedBriefRows(loadProblem(join(shared, 'jobs', 'glider.yaml')), SIZES, SEEDS);
}
