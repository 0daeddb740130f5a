import { extent } from 'd3-array';
import { meanOver, samplesIn } from '../band.ts';
import type { Performance } from '../flow.ts';
import { formatMeasure, headingOf } from '../measures/measure.ts';
import { POINT_MEASURES, type PointMeasure } from '../measures/point.ts';
import { measuresShown } from './needs.ts';
import { isBand } from './operating-points.ts';
import type { Problem } from './schema.ts';

export interface PointColumn {
  title: string;
  cell(result: Performance): string;
  /** Its change from another section's stands beside it. */
  compared?: boolean;
}

const { cl, cd, liftToDrag, transitionTop, transitionBottom } = POINT_MEASURES;
const TRANSITIONS = [transitionTop, transitionBottom];

/** Over a band: the mean of what drag makes, as the objective takes it, and else the range, as limits do. */
export function cellOf(measure: PointMeasure, result: Performance): string {
  const samples = samplesIn(result);
  const [low, high] = extent(samples, measure.read);
  if (low === high || measure.needs.includes('cd'))
    return formatMeasure(measure, meanOver(samples, measure.read));
  // Two numbers in a cell, so each has a digit less.
  const brief = { ...measure, decimals: Math.min(measure.decimals - 1, measure === cl ? 2 : 4) };
  return `${formatMeasure(brief, low)}\u00a0to\u00a0${formatMeasure(brief, high)}`;
}

/** Null where no point is a band. */
export function noteOnBands({ points }: Problem): string | null {
  return points.some(({ alpha, cl }) => isBand(alpha ?? cl))
    ? 'Over a band, a single number is its mean.'
    : null;
}

/** The full table of results, on screen and in a report. Both transitions share a column. */
export function pointColumns(problem: Problem): PointColumn[] {
  return [
    ...measuresShown(problem, liftToDrag)
      .filter((measure) => !TRANSITIONS.includes(measure))
      .map((measure) => ({
        title: headingOf(measure),
        cell: (result: Performance) => cellOf(measure, result),
        compared: measure === cd,
      })),
    {
      title: 'Transition x/c',
      cell: (result) =>
        TRANSITIONS.map((side) => formatMeasure(side, meanOver(samplesIn(result), side.read))).join(' / '),
    },
  ];
}
