import { deviation, max, quantileSorted, range, rollups, sort } from 'd3-array';
import { compact, mapValues, mean, meanBy, medianBy, sumBy, uniq } from 'es-toolkit';
import { levelsOf } from '../problem/grid.ts';
import { type BinnedAxis, binOf } from './bins.ts';
import { advisorsOf, ranBy } from './ran-by.ts';
import type { ArmResults, ArmScores, ScoreRange, Spread } from './results.ts';
import { finishedRuns, type RepeatScore, repeatScores, scoreOf } from './score.ts';
import type { Arm, Repeat } from './study.ts';

function spreadOf(values: number[]): Spread {
  const rising = sort(values);
  return {
    mean: mean(values),
    quartiles: [0, 0.25, 0.5, 0.75, 1].map((share) => quantileSorted(rising, share) ?? Number.NaN),
  };
}

function byStartTertile(scores: RepeatScore[]): (number | null)[] {
  const rising = sort(scores, ({ start }) => start);
  const cut = (thirds: number): number => Math.round((thirds * rising.length) / 3);
  return range(3).map((third) =>
    rising.length < 3 ? null : meanBy(rising.slice(cut(third), cut(third + 1)), ({ final }) => final),
  );
}

function startShares(axes: BinnedAxis[], repeats: Repeat[]): number[][] {
  const starts = repeats
    .flatMap((repeat) => finishedRuns(repeat).slice(0, 1))
    .flatMap((run) => run.solved.slice(0, run.starts));
  return axes.map((axis, index) => {
    const shares = levelsOf(axis).map(() => 0);
    for (const { place } of starts) shares[binOf(axis, place[index])] += 1 / starts.length;
    return shares;
  });
}

function scoresOf(axes: BinnedAxis[], scoreRange: ScoreRange | null, repeats: Repeat[]): ArmScores | null {
  const paid = repeats.flatMap((repeat) =>
    finishedRuns(repeat).map((run) => ({ run, starts: repeat.starts })),
  );
  const runs = paid.map(({ run }) => run);
  if (runs.length === 0) return null;
  // A run that used up its space early keeps its last score.
  const scoresAfter = (designs: number): number[] =>
    runs.map(({ bestSoFar }) => scoreOf(scoreRange, bestSoFar[Math.min(designs, bestSoFar.length - 1)]));
  const length = max(runs, ({ bestSoFar }) => bestSoFar.length) ?? 1;
  const [start, final] = [scoresAfter(0), scoresAfter(length)];
  const objectives = runs.flatMap(({ bestSoFar }) => bestSoFar.at(-1) ?? []);
  const steps = runs.flatMap((run) => run.steps);
  return {
    start: { mean: mean(start), sd: deviation(start) ?? null },
    final: { ...spreadOf(final), sd: deviation(final) ?? null },
    objective: objectives.length > 0 ? mean(objectives) : null,
    atLeast85: meanBy(final, (score) => Number(score >= 85)),
    atLeast90: meanBy(final, (score) => Number(score >= 90)),
    byStart: byStartTertile(repeatScores(scoreRange, repeats)),
    curve: range(length).map((designs) => mean(scoresAfter(designs))),
    steps: steps.length > 0 ? spreadOf(steps) : null,
    startShares: startShares(axes, repeats),
    usage: mapValues(runs[0].usage, (_, name) =>
      medianBy(paid, ({ run, starts }) => run.usage[name] + (starts?.usage[name] ?? 0)),
    ),
  };
}

export function armResults(
  axes: BinnedAxis[],
  scoreRange: ScoreRange | null,
  arm: Arm,
  repeats: Repeat[],
): ArmResults {
  const { name, experiment, method, seeds, reruns } = arm;
  const work = repeats.flatMap(({ starts, runs }) => compact([starts, ...runs]));
  const finished = repeats.flatMap(finishedRuns);
  const makers = repeats.flatMap((repeat) =>
    finishedRuns(repeat).map((run) => ranBy(method, run, repeat.starts)),
  );
  return {
    name,
    experiment,
    method,
    repeats: seeds.length,
    reruns,
    finished: finished.length,
    failed: sumBy(repeats, ({ starts, runs }) =>
      starts?.fault ? reruns : runs.filter((run) => run?.fault).length,
    ),
    recovered: sumBy(repeats, (repeat) =>
      sumBy(finishedRuns(repeat), (run) =>
        Number(run.modelFailures + (repeat.starts?.modelFailures ?? 0) > 0),
      ),
    ),
    latestFault: work.findLast(({ fault }) => fault)?.fault ?? null,
    withoutFeasible: finished.filter(({ best }) => !best).length,
    advisors:
      finished.length > 0 ? uniq(finished.flatMap((run) => advisorsOf(method, run))) : advisorsOf(method),
    ranBy: rollups(
      makers,
      ({ length }) => length,
      (by) => by,
    ).map(([by, runs]) => ({ by, runs })),
    models: uniq(work.flatMap(({ models }) => models)),
    evaluators: uniq(finished.flatMap(({ evaluators }) => evaluators)),
    totalCost: sumBy(repeats, ({ spent }) => spent),
    scores: scoresOf(axes, scoreRange, repeats),
  };
}
