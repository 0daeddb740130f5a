import type { Coefficients } from '../flow.ts';
import { formatMeasure, headingOf } from '../measures/measure.ts';
import { POINT_MEASURES } from '../measures/point.ts';
import { measuresShown } from './needs.ts';
import type { Problem } from './schema.ts';

export interface PointColumn {
  title: string;
  cell(result: Coefficients): string;
  /** Its change from another section's stands beside it. */
  compared?: boolean;
}

const { cd, liftToDrag, transitionTop, transitionBottom } = POINT_MEASURES;
const TRANSITIONS = [transitionTop, transitionBottom];

/** The full table of results, on screen and in a report. Both transitions share a column. */
export function pointColumns(problem: Problem): PointColumn[] {
  return [
    ...measuresShown(problem, liftToDrag)
      .filter((measure) => !TRANSITIONS.includes(measure))
      .map((measure) => ({
        title: headingOf(measure),
        cell: (result: Coefficients) => formatMeasure(measure, measure.read(result)),
        compared: measure === cd,
      })),
    {
      title: 'Transition x/c',
      cell: (result) => TRANSITIONS.map((side) => formatMeasure(side, side.read(result))).join(' / '),
    },
  ];
}
