import { type Cell, writeCsv } from '../formats/csv.ts';
import { levelsOf } from '../problem/grid.ts';
import { designSpace } from '../problem/space.ts';
import { advisorsOf } from './ran-by.ts';
import type { StudyResults } from './results.ts';
import { scoreOf } from './score.ts';
import type { Repeat } from './study.ts';

type Columns<Row> = Record<string, (row: Row) => Cell>;

function csvOf<Row>(rows: Row[], columns: Columns<Row>): string {
  return writeCsv([
    Object.keys(columns),
    ...rows.map((row) => Object.values(columns).map((cell) => cell(row))),
  ]);
}

/** One row for each run that ended. The first rerun of a repeat carries the cost of the starts that they share. */
function runsCsv({ arms, range, problem }: StudyResults, stored: Repeat[][]): string {
  const rows = arms.flatMap((arm, place) =>
    stored[place].flatMap(({ seed, starts, runs }) =>
      runs.flatMap((run, rerun) => {
        const fault = starts?.fault ?? run?.fault;
        return run || fault ? [{ arm, seed, rerun, starts, run, fault, done: fault ? null : run }] : [];
      }),
    ),
  );
  type Row = (typeof rows)[number];
  const used =
    (name: 'calls' | 'inputTokens' | 'outputTokens' | 'cost'): ((row: Row) => number) =>
    ({ run, starts, rerun }) =>
      (run?.usage[name] ?? 0) + (rerun === 0 ? (starts?.usage[name] ?? 0) : 0);
  const variables = designSpace(problem).variables.map(({ name }) => [
    `best_${name}`,
    ({ done }: Row) => done?.best?.[name],
  ]);
  return csvOf<Row>(rows, {
    method: ({ arm }) => arm.name,
    seed: ({ seed }) => seed,
    rerun: ({ rerun }) => rerun,
    status: ({ fault }) => (fault ? 'model failed' : 'finished'),
    start_score: ({ done }) => done && scoreOf(range, done.bestSoFar[0]),
    final_score: ({ done }) => done && scoreOf(range, done.bestSoFar.at(-1)),
    best_objective: ({ done }) => done?.bestSoFar.at(-1),
    ...Object.fromEntries(variables),
    advisor: ({ arm, run }) => advisorsOf(arm.method, run).join(' '),
    model: ({ run }) => run?.models.join(' '),
    start_model: ({ starts }) => starts?.models.join(' '),
    evaluator: ({ run }) => run?.evaluators.join(', '),
    calls: used('calls'),
    input_tokens: used('inputTokens'),
    output_tokens: used('outputTokens'),
    cost_usd: used('cost'),
    model_failures: ({ run, starts }) => (run?.modelFailures ?? 0) + (starts?.modelFailures ?? 0),
    fault: ({ fault }) => fault,
  });
}

function methodsCsv({ arms }: StudyResults): string {
  return csvOf(arms, {
    experiment: ({ experiment }) => experiment,
    method: ({ name }) => name,
    strategy: ({ method }) => method.strategy,
    init: ({ method }) => method.init,
    advisor: ({ advisors }) => advisors.join(' '),
    models: ({ models }) => models.join(' '),
    evaluator: ({ evaluators }) => evaluators.join(', '),
    planned: ({ repeats, reruns }) => repeats * reruns,
    finished: ({ finished }) => finished,
    model_failed: ({ failed }) => failed,
    start_mean: ({ scores }) => scores?.start.mean,
    start_sd: ({ scores }) => scores?.start.sd,
    final_mean: ({ scores }) => scores?.final.mean,
    final_sd: ({ scores }) => scores?.final.sd,
    objective_mean: ({ scores }) => scores?.objective,
    p_at_least_85: ({ scores }) => scores?.atLeast85,
    p_at_least_90: ({ scores }) => scores?.atLeast90,
    final_from_low: ({ scores }) => scores?.byStart[0],
    final_from_mid: ({ scores }) => scores?.byStart[1],
    final_from_high: ({ scores }) => scores?.byStart[2],
    step_mean: ({ scores }) => scores?.steps?.mean,
    median_calls: ({ scores }) => scores?.usage.calls,
    median_input_tokens: ({ scores }) => scores?.usage.inputTokens,
    median_output_tokens: ({ scores }) => scores?.usage.outputTokens,
    median_cost_usd: ({ scores }) => scores?.usage.cost,
    total_cost_usd: ({ totalCost }) => totalCost,
  });
}

function comparisonsCsv({ comparisons }: StudyResults): string {
  return csvOf(comparisons, {
    first: ({ first }) => first,
    second: ({ second }) => second,
    pairs: ({ pairs }) => pairs,
    mean_difference: ({ difference }) => difference,
    p_wilcoxon: ({ wilcoxon }) => wilcoxon,
    p_wilcoxon_bh: ({ wilcoxonAdjusted }) => wilcoxonAdjusted,
    p_levene: ({ levene }) => levene,
    p_levene_bh: ({ leveneAdjusted }) => leveneAdjusted,
  });
}

function convergenceCsv({ arms }: StudyResults): string {
  const rows = arms.flatMap(
    ({ name, scores }) => scores?.curve.map((score, designs) => [name, designs, score]) ?? [],
  );
  return writeCsv([['method', 'designs_after_starts', 'mean_score'], ...rows]);
}

function startsCsv({ arms, axes }: StudyResults): string {
  const rows = axes.flatMap((axis, place) => {
    const levels = levelsOf(axis);
    return arms.flatMap(
      ({ name, scores }) =>
        scores?.startShares[place].map((share, bin) => [name, axis.name, levels[bin], share]) ?? [],
    );
  });
  return writeCsv([['method', 'axis', 'value', 'share_of_starts'], ...rows]);
}

export const CSV_FILES = {
  'methods.csv': methodsCsv,
  'comparisons.csv': comparisonsCsv,
  'runs.csv': runsCsv,
  'convergence.csv': convergenceCsv,
  'starts.csv': startsCsv,
};
