import { median, range } from 'd3-array';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import type { PointResult } from '../../src-shared/flow.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import type { BenchRow } from '../row.ts';
import { campaign, type Setup } from './campaigns.ts';

const SIZES = [
  { designs: 100, limit: 300 },
  { designs: 1000, limit: 2000 },
  { designs: 5000, limit: 2000 },
];
const REGION_EDIT_LIMIT = 60;
const REPEATS = 5;

/** Only time is measured here, so the results are the prior's with a smooth error, not XFOIL's. */
function quickEvaluator(problem: Problem): Setup['evaluator'] {
  const space = designSpace(problem);
  return {
    async solve(job) {
      const design = job.design ?? space.home;
      const error = Math.sin(40 * Object.values(design).reduce((sum, value) => sum + value)) / 50;
      const points = bundledPrior()
        .predict(space.surfaces(design), space.conditions(design))
        .map(
          ({ alpha, cl, logCd, cm }): PointResult => ({
            alpha,
            cl,
            cd: Math.exp(logCd + error),
            cm,
            status: 'confirmed',
          }),
        );
      return { evaluation: { source: 'command', points, solverRuns: 0 }, pressures: [] };
    },
    confirm: async (_job, first) => first,
  };
}

function medianTime(work: (repeat: number) => void): number {
  const times = range(REPEATS).map((repeat) => {
    const began = performance.now();
    work(repeat);
    return performance.now() - began;
  });
  return median(times) ?? 0;
}

function row(name: string, time: number, limit: number): BenchRow {
  return { name, measured: `${Math.round(time)} ms`, target: `under ${limit} ms`, met: time < limit };
}

/** The glider example at order 7: 16 variables and three operating points. */
export async function run(): Promise<BenchRow[]> {
  const glider = loadProblem('glider');
  const rows: BenchRow[] = [];
  for (const { designs, limit } of SIZES) {
    const problem = {
      ...glider,
      shape: { ...glider.shape, order: 7 },
      budget: { initial: designs - 1, iterations: 1 },
    };
    const { state } = await campaign({
      problem,
      method: { init: 'random' },
      evaluator: quickEvaluator(problem),
    });
    const known = knowledgeOf(state);
    let [optimizer, fit] = [createOptimizer(), state.rounds[0].fit];
    const suggestion = medianTime(() => {
      optimizer = createOptimizer();
      fit = optimizer.fit(known);
      optimizer.survey(known, fit);
      optimizer.shortlist(known, fit, { advised: null, binding: null });
    });
    rows.push(row(`One suggestion at ${designs} designs and 16 variables`, suggestion, limit));
    if (designs > 100) continue;
    const edit = medianTime((repeat) => {
      const binding = { thickness: { min: 9.5 + repeat / 10, max: 11 } };
      optimizer.shortlist(known, fit, { advised: binding, binding });
    });
    rows.push(row(`The shortlist after a region edit, at ${designs} designs`, edit, REGION_EDIT_LIMIT));
  }
  return rows;
}
