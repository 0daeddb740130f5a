import type { Method } from '../campaign/method.ts';
import type { Usage } from '../campaign/state.ts';
import type { Design } from '../problem/design.ts';
import type { BinnedAxis } from './bins.ts';
import type { Study } from './study.ts';

/** The objectives that score 0 and 100, and where they come from. */
export interface ScoreRange {
  worst: number;
  best: number;
  source: 'pool' | 'study';
}

export interface Spread {
  mean: number;
  /** The least, the three quartiles and the greatest. */
  quartiles: number[];
}

/** Over an arm's finished runs. Scores are S*. */
export interface ArmScores {
  start: { mean: number; sd: number | null };
  final: Spread & { sd: number | null };
  /** The mean of the best objective itself, over the runs that found a feasible design. */
  objective: number | null;
  atLeast85: number;
  atLeast90: number;
  /** The mean final score from the worst, the middle and the best third of the starts. */
  byStart: (number | null)[];
  /** The mean score after the starts, then after each further design. */
  curve: number[];
  steps: Spread | null;
  /** For each of the designer's axes, the share of the starts in each of its bins. */
  startShares: number[][];
  /** Medians for one run, with the starts that it shares counted in full. */
  usage: Usage;
}

export interface ArmResults {
  name: string;
  experiment: string;
  method: Method;
  repeats: number;
  reruns: number;
  finished: number;
  /** Runs at which the model failed, and which no score includes. */
  failed: number;
  /** Runs that were finished on a later try, after the model had failed in them. */
  recovered: number;
  latestFault: string | null;
  withoutFeasible: number;
  /** Those that gave the advice of its finished runs. */
  advisors: string[];
  models: string[];
  /** Its finished runs, by the advisors and models that ran them. A change of either adds a group. */
  ranBy: { by: string; runs: number }[];
  evaluators: string[];
  /** In US dollars, with each set of starts counted once, and with runs that have not ended. */
  totalCost: number;
  scores: ArmScores | null;
}

/** A p-value is null where its test is undefined. */
export interface Comparison {
  first: string;
  second: string;
  pairs: number;
  difference: number | null;
  wilcoxon: number | null;
  wilcoxonAdjusted: number | null;
  levene: number | null;
  leveneAdjusted: number | null;
}

/** The objective over two of the designer's axes, by bin. */
export interface Landscape {
  x: number;
  y: number;
  panels: { title: string; cells: (number | null)[][]; best: { column: number; row: number } | null }[];
}

/** All that a study's tables and figures show. */
export interface StudyResults extends Omit<Study, 'pool' | 'arms' | 'comparisons' | 'spendingCap'> {
  /** Of Foilwright, and of the prior: all that made a finished run. */
  versions: string[];
  priorVersions: string[];
  poolName: string | null;
  range: ScoreRange | null;
  best: { design: Design; objective: number } | null;
  axes: BinnedAxis[];
  landscape: Landscape | null;
  arms: ArmResults[];
  comparisons: Comparison[];
}
