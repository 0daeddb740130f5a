import { join } from 'node:path';
import { omit } from 'es-toolkit';
import { changeBrief } from '../../src-main/campaign/brief.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { Parts } from '../../src-main/campaign/loop-context.ts';
import { answerReview, finishEarly } from '../../src-main/campaign/review.ts';
import type { Answer } from '../../src-main/evaluation/xfoil/run.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { isSolved } from '../../src-shared/flow.ts';
import { formatChange, formatObjective } from '../../src-shared/format.ts';
import { COEFFICIENTS } from '../../src-shared/measures/point.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { withDesigns } from '../optimizer/campaigns.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { atReview, onXfoil, runJob, SEEDS, seedsOr } from './support.ts';

/** Designs before the change, and after it. */
const [BEFORE, AFTER] = [20, 15];
const MOST_SHORTFALL = 0.01;
const LOCKED_THICKNESS = { min: 10, max: 11 };

interface Trial {
  reached: number;
  reference: number;
  /** The solutions after the change that XFOIL had given before it. */
  repeats?: number;
}

function campaignOf(problem: Problem, designs: number, seed: number): CampaignLog {
  return CampaignLog.inMemory(withDesigns(problem, designs), methodSchema.parse({ seed }));
}

/** The best objective, or NaN without one. */
async function runOn(log: CampaignLog, parts: Parts, unattended?: number): Promise<number> {
  await runCampaign(log, parts, { unattended });
  if (log.state.pause) throw new Error(log.state.pause.message);
  return bestOf(log.state)?.outcome.objective ?? Number.NaN;
}

/** Each XFOIL process leaves one run in the cache. A point that is solved twice gives the same numbers twice. */
function solutionsIn(runs: string[]): string[] {
  return runs
    .filter((run) => run.startsWith('{"answers"'))
    .flatMap((run): Answer[] => JSON.parse(run).answers)
    .flatMap(({ point }) => (isSolved(point) ? COEFFICIENTS.map((name) => point[name]).join() : []));
}

async function limitsAddedLate(file: string, seed: number): Promise<Trial> {
  const job = loadProblem(file);
  const loose = { ...job, points: job.points.map((point) => omit(point, ['cm', 'clMax'])) };
  const [log, cache, runs] = [campaignOf(loose, BEFORE, seed), new Map<string, string>(), [] as string[]];
  const parts = onXfoil({
    get: (key) => cache.get(key),
    set(key, run) {
      cache.set(key, run);
      runs.push(run);
    },
  });
  await runOn(log, parts);
  const earlier = new Set(solutionsIn(runs.splice(0)));
  changeBrief(log, withDesigns(job, BEFORE + AFTER));
  return {
    reached: await runOn(log, parts),
    reference: (await runJob(file, seed)).printed.best?.objective ?? Number.NaN,
    repeats: solutionsIn(runs).filter((solution) => earlier.has(solution)).length,
  };
}

async function lockedLate(file: string, seed: number): Promise<Trial> {
  const parts = onXfoil();
  const log = await atReview(await runJob(file, seed), BEFORE, parts);
  const round = openRound(log.state);
  const region = { ...round?.advice?.region, thickness: LOCKED_THICKNESS };
  await answerReview(log, parts.optimizer, round?.review?.seq ?? 0, { region, lock: true });
  await runOn(log, parts, AFTER - 1);
  finishEarly(log, openRound(log.state)?.review?.seq ?? 0);
  const { min, max } = LOCKED_THICKNESS;
  const limited = withLimit(loadProblem(file), { measure: 'thickness', min: min / 100, max: max / 100 });
  return {
    reached: await runOn(log, parts),
    reference: await runOn(campaignOf(limited, BEFORE + AFTER, seed), parts),
  };
}

const TRIALS = [
  {
    name: `CM and CLmax limited after ${BEFORE} designs, ${AFTER} later, against the whole job`,
    target: 'within 1 %, with no point solved twice',
    trial: limitsAddedLate,
  },
  {
    name: `Thickness locked after ${BEFORE} designs, ${AFTER} later, against that limit from the start`,
    target: 'within 1 %',
    trial: lockedLate,
  },
];

/** What it costs to state a limit late, in the brief or as a lock, on the shared folder's glider. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const file = join(shared, 'jobs', 'glider.yaml');
  const rows: BenchRow[] = [];
  for (const { name, target, trial } of TRIALS) {
    for (const seed of seedsOr(SEEDS)) {
      const { reached, reference, repeats } = await trial(file, seed);
      const excess = reached / reference - 1;
      const twice = repeats === undefined ? '' : `, ${repeats} solved twice`;
      rows.push({
        name: `${name}, seed ${seed}`,
        measured: `${formatObjective(reached)} against ${formatObjective(reference)} (${formatChange(excess)} drag)${twice}`,
        target,
        met: excess <= MOST_SHORTFALL && !repeats,
      });
    }
  }
  return rows;
}
