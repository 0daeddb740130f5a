import { mean } from 'es-toolkit';
import type { ScoreRange } from './results.ts';
import type { Repeat, RunResult } from './study.ts';

/** The paper's S: 0 at the worst objective of the range, and 100 at the best. No feasible design scores 0. */
export function scoreOf(range: ScoreRange | null, objective: number | null | undefined): number {
  if (!range || objective === null || objective === undefined) return 0;
  return range.best === range.worst
    ? 100
    : 100 * Math.abs((objective - range.worst) / (range.best - range.worst));
}

export function finishedRuns({ runs }: Repeat): RunResult[] {
  return runs.filter((run): run is RunResult => run?.fault === null);
}

export interface RepeatScore {
  seed: number;
  start: number;
  final: number;
}

/** Reruns from one set of starts are not independent, so their mean is the unit that tests pair. */
export function repeatScores(range: ScoreRange | null, repeats: Repeat[]): RepeatScore[] {
  return repeats.flatMap((repeat) => {
    const runs = finishedRuns(repeat);
    const meanAt = (place: number): number =>
      mean(runs.map(({ bestSoFar }) => scoreOf(range, bestSoFar.at(place))));
    return runs.length > 0 ? [{ seed: repeat.seed, start: meanAt(0), final: meanAt(-1) }] : [];
  });
}
