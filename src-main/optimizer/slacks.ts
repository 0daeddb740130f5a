import { max, mean, range, sum } from 'd3-array';
import { meanOver, samplesIn, samplesOf } from '../../src-shared/band.ts';
import type { Knowledge } from '../../src-shared/campaign/observation.ts';
import { isSolved, type Performance } from '../../src-shared/flow.ts';
import { OUTPUTS, type PointMeasure } from '../../src-shared/measures/point.ts';
import { slackOf } from '../../src-shared/problem/margin.ts';
import { referenceAt, TARGET_PRICE, targetBounds } from '../../src-shared/problem/objective.ts';
import { operatingPoints } from '../../src-shared/problem/operating-points.ts';
import { pointBounds } from '../../src-shared/problem/point-bounds.ts';
import { termsOf } from '../../src-shared/problem/terms.ts';
import type { Column } from './model/outputs.ts';
import { TUNING } from './tuning.ts';

/** One side of a limit at one sample, or of a target: a slack that is read from a few of a model's columns. */
export interface Slack {
  columns: number[];
  read(points: readonly Performance[]): number;
  /** What it has lately lost on the other panellings that a result must hold on. */
  allowance: number;
}

export interface Limit extends Slack {
  /** Its place among the problem's `pointBounds`, which the samples of a band share. */
  bound: number;
}

export interface Target extends Slack {
  /** What the score loses for each unit that it is missed by. */
  price: number;
}

/** The places of the columns that a measure reads at a point: at one of its samples, or at all. */
export function columnsRead(
  columns: Column[],
  { needs }: PointMeasure,
  point: number,
  sample?: number,
): number[] {
  return range(columns.length).filter((place) => {
    const { output, ...at } = columns[place];
    if (!output || at.point !== point || !needs.includes(output)) return false;
    return sample === undefined || at.sample === sample || OUTPUTS[output].atStall;
  });
}

/** For each of the latest confirmed designs, newest first, its points as they stand and then on each panelling. */
function confirmations({ observations }: Knowledge): Performance[][][] {
  const found: Performance[][][] = [];
  for (let index = observations.length - 1; index >= 0 && found.length < TUNING.mostRows.confirmed; index--) {
    const { outcome, evaluation } = observations[index];
    const points = outcome.objective === null ? [] : evaluation.points.filter(isSolved);
    const most = max(points, ({ panellings }) => panellings?.length) ?? 0;
    const others = range(most).map((place) => points.map((point) => point.panellings?.[place] ?? point));
    if (others.length > 0) found.push([points, ...others]);
  }
  return found;
}

export function slacksOf(known: Knowledge, columns: Column[]): { limits: Limit[]; targets: Target[] } {
  const { problem, baseline } = known;
  const { conditions, neutral } = operatingPoints(problem);
  const confirmed = confirmations(known);
  const allowing = (read: Slack['read']): Omit<Slack, 'columns'> => {
    // A design may have been confirmed without its stall.
    const losses = confirmed
      .map((solves) => read(solves[0]) - Math.min(...solves.map(read)))
      .filter((loss) => !Number.isNaN(loss));
    return { read, allowance: Math.max(losses.at(0) ?? 0, mean(losses) ?? 0) };
  };

  const limits = pointBounds(problem, baseline).flatMap(({ point, measure, bound }, place) => {
    const isOfStall = measure.needs.every((output) => OUTPUTS[output].atStall);
    return range(isOfStall ? 1 : samplesOf(conditions(neutral)[point]).length).map((sample) => ({
      bound: place,
      columns: columnsRead(columns, measure, point, sample),
      ...allowing((points) => slackOf(bound, measure.read(samplesIn(points[point])[sample]))),
    }));
  });
  const weights = sum(termsOf(problem), ({ weight }) => weight);
  const targets = termsOf(problem).flatMap((term) => {
    const { point, measure, aim, weight } = term;
    return (typeof aim === 'object' ? targetBounds(term, aim, referenceAt(baseline, point)) : []).map(
      (bound) => ({
        price: (TARGET_PRICE * weight) / weights,
        columns: columnsRead(columns, measure, point),
        ...allowing((points) => slackOf(bound, meanOver(samplesIn(points[point]), measure.read))),
      }),
    );
  });
  return { limits, targets };
}
