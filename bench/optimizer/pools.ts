import { join } from 'node:path';
import { deviation, extent, mean, median, range } from 'd3-array';
import { poolEvaluator, readPool } from '../../src-main/evaluation/pool.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { readTextFile } from '../../src-main/files/text-file.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { objectiveOf } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { campaign, type Setup } from './campaigns.ts';

/** A grid whose every result is known, so that a run can be scored against the true optimum. */
export interface Landscape extends Pick<Setup, 'problem' | 'evaluator'> {
  name: string;
  file: string;
  truth: { design: Design; objective: number }[];
  /** The paper's S: 0 for the worst design and 100 for the best. */
  score(objective: number): number;
}

export interface Scores {
  mean: number;
  standardError: number;
  /** The share of runs that found the optimum. */
  optimal: number;
  /** The median, for one run. */
  seconds: number;
}

const POOLS = join(import.meta.dirname, '..', 'pools');
export const OWN_POOLS = ['re150k-ncrit9', 're300k-ncrit3', 're4m-ncrit9'];

function landscapeOf(name: string, problem: Problem, file: string): Landscape {
  const pool = readPool(readTextFile(file), problem);
  const truth = pool.map(({ design, coefficients }) => ({
    design,
    objective: objectiveOf(problem, design, [coefficients], null),
  }));
  const [worst = 0, best = 0] = extent(truth, ({ objective }) => objective);
  const score = (objective: number): number => (100 * (objective - worst)) / (best - worst);
  return { name, file, problem, evaluator: poolEvaluator(pool), truth, score };
}

export function paperLandscape(shared: string): Landscape {
  return landscapeOf('paper', loadProblem('paper-benchmark'), join(shared, 'pools', 're1m-ncrit5.csv'));
}

/** One of `OWN_POOLS`, or a reference pool from the shared folder. */
export function namedLandscape(name: string, shared: string): Landscape {
  const folder = OWN_POOLS.includes(name) ? POOLS : join(shared, 'pools');
  return landscapeOf(name, loadProblem(join(POOLS, `${name}.yaml`)), join(folder, `${name}.csv`));
}

/** S* at the end of a campaign from random starts, over seeds 0 to `seeds` - 1. */
export async function scoresOn(
  landscape: Landscape,
  seeds: number,
  setup: (seed: number) => Partial<Setup>,
): Promise<Scores> {
  const runs: { score: number; seconds: number }[] = [];
  for (const seed of range(seeds)) {
    const { method, ...rest } = setup(seed);
    const { state, optimizerSeconds } = await campaign({
      ...landscape,
      ...rest,
      method: { init: 'random', seed, ...method },
    });
    const objective = bestOf(state)?.outcome.objective ?? null;
    runs.push({ score: objective === null ? 0 : landscape.score(objective), seconds: optimizerSeconds });
  }
  return {
    mean: mean(runs, ({ score }) => score) ?? 0,
    standardError: (deviation(runs, ({ score }) => score) ?? 0) / Math.sqrt(seeds),
    optimal: mean(runs, ({ score }) => Number(score > 99.999)) ?? 0,
    seconds: median(runs, ({ seconds }) => seconds) ?? 0,
  };
}

export function describeScores({ mean, standardError, optimal }: Scores): string {
  return `${mean.toFixed(1)} ± ${standardError.toFixed(1)}, optimum in ${Math.round(100 * optimal)} %`;
}
