import { isTopology, needsClaude, usesPrior } from '../../campaign/method.ts';
import type { Column } from '../../figure/table.ts';
import {
  formatCost,
  formatCount,
  formatFixed,
  formatList,
  formatObjective,
  formatPercent,
  NO_VALUE,
} from '../../format.ts';
import { describeObjective } from '../../problem/objective.ts';
import type { ArmResults, Comparison, StudyResults } from '../../study/results.ts';
import { type Content, figure, html, table } from '../markup.ts';

const callsClaude = ({ method, totalCost }: ArmResults): boolean => needsClaude(method) || totalCost > 0;

const SIGNIFICANCE = 0.05;
const METHOD: Column<ArmResults> = { title: 'Method', cell: ({ name }) => name };

export function formatScore(score: { mean: number; sd: number | null } | undefined): string {
  return score ? `${formatFixed(score.mean, 1)} ± ${formatFixed(score.sd, 1)}` : NO_VALUE;
}

function formatP(p: number | null): string {
  return p !== null && p < 0.0001 ? '< 0.0001' : formatFixed(p, 4);
}

function formatRuns({ finished, repeats, reruns }: ArmResults): string {
  const planned = repeats * reruns;
  return finished === planned ? formatCount(finished) : `${formatCount(finished)} of ${formatCount(planned)}`;
}

export const SCORE_COLUMNS: Column<ArmResults>[] = [
  METHOD,
  { title: 'Runs', cell: formatRuns },
  { title: 'Start S*', cell: ({ scores }) => formatScore(scores?.start) },
  { title: 'Final S*', cell: ({ scores }) => formatScore(scores?.final) },
];

export function scoreTable({ problem }: StudyResults, arms: ArmResults[]): Content {
  const failures: Column<ArmResults> = {
    title: 'Model failed',
    cell: ({ failed }) => formatCount(failed),
    tone: ({ failed }) => (failed > 0 ? 'failed' : undefined),
    strong: ({ failed }) => failed > 0,
  };
  const informed = arms
    .filter(({ method }) => method.init === 'auto' && usesPrior(method))
    .map(({ name }) => name);
  const headStart =
    informed.length > 0
      ? ` The starts of ${formatList(informed)} come from the learned prior, not from blind sampling.`
      : '';
  return figure(
    'Scores at the start and the end',
    `Mean and standard deviation over finished runs. The start is the best of the starting designs.${headStart} As the paper's Table 3.`,
    table(arms, [
      ...SCORE_COLUMNS.toSpliced(2, 0, ...(arms.some(callsClaude) ? [failures] : [])),
      {
        title: `Mean final ${describeObjective(problem).symbol}`,
        cell: ({ scores }) => formatObjective(scores?.objective),
      },
    ]),
  );
}

export function reliabilityTable(arms: ArmResults[]): Content {
  const fromStarts = ['Low', 'Middle', 'High'].map(
    (title, third): Column<ArmResults> => ({
      title: `${title} starts`,
      cell: ({ scores }) => formatFixed(scores?.byStart[third], 1),
    }),
  );
  return figure(
    'Reliability',
    "The share of runs that reach a score, and the mean final S* from each third of a method's starts, ranked by their S*. As the paper's Table 4.",
    table(arms, [
      METHOD,
      { title: 'P(S* ≥ 85)', cell: ({ scores }) => formatPercent(scores?.atLeast85) },
      { title: 'P(S* ≥ 90)', cell: ({ scores }) => formatPercent(scores?.atLeast90) },
      ...fromStarts,
    ]),
  );
}

function testColumns(name: string, test: 'wilcoxon' | 'levene'): Column<Comparison>[] {
  return [
    { title: `${name} p`, cell: (row) => formatP(row[test]) },
    {
      title: `${name} p (BH)`,
      cell: (row) => formatP(row[`${test}Adjusted`]),
      strong: (row) => (row[`${test}Adjusted`] ?? 1) < SIGNIFICANCE,
    },
  ];
}

export const COMPARISON_COLUMNS: Column<Comparison>[] = [
  { title: 'Method', cell: ({ first }) => first },
  { title: 'Against', words: true, cell: ({ second }) => second },
  { title: 'Pairs', cell: ({ pairs }) => formatCount(pairs) },
  {
    title: 'ΔS*',
    cell: ({ difference }) => `${difference && difference >= 0.05 ? '+' : ''}${formatFixed(difference, 1)}`,
  },
  ...testColumns('Wilcoxon', 'wilcoxon'),
  ...testColumns('Levene', 'levene'),
];

export function comparisonTable({ comparisons }: StudyResults): Content {
  return figure(
    'Paired tests of the final S*',
    `Repeats pair by seed, with reruns averaged first. ΔS* is the first method's score less the second's. Wilcoxon's test asks whether scores differ, and Levene's whether their spreads do. Each is corrected by Benjamini-Hochberg (BH) as one family of ${comparisons.length}, in which an undefined test counts as p = 1. Bold is below ${SIGNIFICANCE}. As the paper's Table 5.`,
    table(comparisons, COMPARISON_COLUMNS),
  );
}

export function usageTable({ arms }: StudyResults): Content {
  const paid = arms.filter(callsClaude);
  if (paid.length === 0) return html`<p>No method in this study calls a language model.</p>`;
  const median =
    (name: 'calls' | 'inputTokens' | 'outputTokens'): Column<ArmResults>['cell'] =>
    ({ scores }) =>
      scores ? formatCount(Math.round(scores.usage[name])) : NO_VALUE;
  return figure(
    'Model calls and cost',
    "Medians for one run with its starts, at list prices. The total counts each set of starts once, and includes failed and unfinished runs. As the paper's Table D1.",
    table(paid, [
      METHOD,
      { title: 'Calls', cell: median('calls') },
      { title: 'Input tokens', cell: median('inputTokens') },
      { title: 'Output tokens', cell: median('outputTokens') },
      { title: 'Cost of a run', cell: ({ scores }) => (scores ? formatCost(scores.usage.cost) : NO_VALUE) },
      { title: 'Total', cell: ({ totalCost }) => formatCost(totalCost) },
    ]),
  );
}

export function provenanceTable({ arms }: StudyResults): Content {
  const listed = (names: string[]): string => names.join(', ') || NO_VALUE;
  const starts = ({ method }: ArmResults): string =>
    isTopology(method.init) ? `${method.init} (Claude)` : method.init;
  return figure(
    'What ran each method',
    'The built-in advisor is not a language model. Uninformed calls carry no hint of the domain.',
    table(arms, [
      METHOD,
      { title: 'Starts', words: true, cell: starts },
      { title: 'Strategy', words: true, cell: ({ method }) => method.strategy },
      { title: 'Advisor', words: true, cell: ({ advisors }) => listed(advisors) },
      { title: 'Model', words: true, cell: ({ models }) => listed(models) },
      {
        title: 'Informed',
        words: true,
        cell: (arm) => (callsClaude(arm) ? (arm.method.informed ? 'yes' : 'no') : NO_VALUE),
      },
      { title: 'Evaluator', words: true, cell: ({ evaluators }) => listed(evaluators) },
    ]),
  );
}
