import { median, range } from 'd3-array';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { createOptimizer } from '../../src-main/optimizer/optimizer.ts';
import { knowledgeOf } from '../../src-shared/campaign/rounds.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { THREE_POINT_GLIDER } from '../../test/support/three-point-glider.ts';
import type { BenchRow } from '../row.ts';
import { campaign } from './campaigns.ts';
import { quickEvaluator } from './quick-evaluator.ts';

const SIZES = [
  { designs: 100, limit: 300 },
  { designs: 1000, limit: 2000 },
  { designs: 5000, limit: 2000 },
];
const REGION_EDIT_LIMIT = 60;
const REPEATS = 5;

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

/** The three-point glider: the default number of variables, and three operating points. */
export async function run(): Promise<BenchRow[]> {
  const glider = loadProblem(THREE_POINT_GLIDER);
  const variables = designSpace(glider).variables.length;
  const rows: BenchRow[] = [];
  for (const { designs, limit } of SIZES) {
    const problem = {
      ...glider,
      budget: { initial: designs - 1, iterations: 1 },
    };
    const { state } = await campaign({
      problem,
      method: { init: 'random' },
      evaluator: quickEvaluator(problem),
    });
    let optimizer = createOptimizer();
    let fit = optimizer.fit(knowledgeOf(state));
    const known = knowledgeOf(state, fit);
    const suggestion = medianTime(() => {
      optimizer = createOptimizer();
      fit = optimizer.fit(known);
      optimizer.survey(known, fit);
      optimizer.shortlist(known, fit, { advised: null, binding: null });
    });
    rows.push(row(`One suggestion at ${designs} designs and ${variables} variables`, suggestion, limit));
    if (designs > 100) continue;
    const edit = medianTime((repeat) => {
      const binding = { thickness: { min: 9.5 + repeat / 10, max: 11 } };
      optimizer.shortlist(known, fit, { advised: binding, binding });
    });
    rows.push(row(`The shortlist after a region edit, at ${designs} designs`, edit, REGION_EDIT_LIMIT));
  }
  return rows;
}
