import { extent, max } from 'd3-array';
import { partition } from 'es-toolkit';
import type { Point } from '../airfoil/section.ts';
import { samplesIn } from '../band.ts';
import type { Coefficients } from '../flow.ts';
import { DASHED, type Figure, type Series, spanOf } from './figure.ts';
import { type PolarCurve, polarFigure } from './polar.ts';

/** The lift that is shown on each side of the operating points. */
const LIFT_AROUND = 0.06;
/** As shares of the first section's drag: the least that is shown on each side of it, and the most beyond it. */
const DRAG_SHOWN = { around: 0.15, beyond: 0.3 };

/** A section's `marks` at the operating points, on the `points` of a predicted polar. */
export interface WorkingCurve extends Pick<PolarCurve, 'name' | 'color' | 'points' | 'marks'> {
  isSolved: boolean;
}

const placed = (all: readonly Coefficients[]): Point[] => all.map(({ cd, cl }) => [cd, cl]);

/** Only results are solid: a line along a band, and a disc at a point. */
function seriesOf({ name, color, points, marks, isSolved }: WorkingCurve): Series[] {
  const lone = placed(marks.filter(({ samples }) => !samples));
  const bands = marks.flatMap(({ samples }) => (samples && isSolved ? [placed(samples)] : []));
  const all: Series[] = [
    { color, points: placed(points), dash: DASHED, ...(isSolved && { width: 1, opacity: 0.7 }) },
    ...bands.map((band) => ({ color, points: band, width: 2 })),
    { color, points: lone, mark: isSolved ? 'disc' : 'diamond' },
  ];
  return all.filter((series) => series.points.length > 0).map((series) => ({ ...series, name }));
}

/** The drag polar, framed so closely on the operating points that neighbours can be told apart. The first is the reference. */
export function workingPolarFigure([first, ...others]: WorkingCurve[]): Figure {
  const own = first.marks.flatMap(samplesIn);
  const marked = [...own, ...others.flatMap(({ marks }) => marks.flatMap(samplesIn))];
  const [low = 0, high = 1] = extent(marked, ({ cl }) => cl);
  const highest = max(own, ({ cd }) => cd) ?? 0;
  const drags = spanOf([
    ...marked.map(({ cd }) => Math.min(cd, (1 + DRAG_SHOWN.beyond) * highest)),
    ...[-1, 1].map((side) => (1 + side * DRAG_SHOWN.around) * highest),
  ]);
  const { label, x, y, series } = polarFigure('drag', [{ ...first, points: [] }]);
  const shadedBands = series.filter(({ fill }) => fill);
  const [solved, predicted] = partition([...others, first], ({ isSolved }) => isSolved);
  return {
    label,
    x: { ...x, span: drags },
    y: { ...y, span: [low - LIFT_AROUND, high + LIFT_AROUND] },
    series: [...shadedBands, ...solved.flatMap(seriesOf), ...predicted.flatMap(seriesOf)],
  };
}
