import { scaleLinear } from 'd3-scale';
import { curveLinear, curveStepAfter, line } from 'd3-shape';
import type { Point } from '../../airfoil/section.ts';
import type { Markup } from '../markup.ts';
import type { Pen } from '../style.ts';
import { AXIS_HEIGHT, bottomAxis, dots, leftAxis, type Span, spanOf, stroke, svg, WIDTHS } from './frame.ts';

export interface Series {
  name: string;
  pen: Pen;
  points: readonly Point[];
  asDots?: boolean;
  asSteps?: boolean;
}

interface AxisChoice {
  title: string;
  /** From the left, or from the bottom. The values' own span unless given. */
  span?: Span;
}

interface LineChart {
  x: AxisChoice & { whole?: boolean };
  y: AxisChoice;
  width?: number;
  height?: number;
}

const [LEFT, RIGHT, TOP] = [56, 14, 8];
const FEW_DOTS = 300;

export function lineChart(series: Series[], { x, y, width = WIDTHS.half, height = 270 }: LineChart): Markup {
  const all = series.flatMap(({ points }) => points);
  const across: Span = [LEFT, width - RIGHT];
  const bottom = height - AXIS_HEIGHT;
  const toX = scaleLinear(x.span ?? spanOf(all.map(([value]) => value)), across);
  const toY = scaleLinear(y.span ?? spanOf(all.map(([, value]) => value)), [bottom, TOP]);
  const marks = series.map(({ points, pen, asDots, asSteps }) => {
    const places = points.map(([first, second]): [number, number] => [toX(first), toY(second)]);
    if (asDots || places.length === 1) return dots(places, pen, places.length > FEW_DOTS ? 3 : 6, 0.8);
    return stroke(
      line()
        .curve(asSteps ? curveStepAfter : curveLinear)
        .digits(1)(places) ?? '',
      pen,
    );
  });
  return svg(
    `${y.title} against ${x.title}`,
    width,
    height,
    bottomAxis(toX, x.title, [TOP, bottom], x.whole),
    leftAxis(toY, y.title, across),
    marks,
  );
}

/** Sections at their true aspect. */
export function outlineChart(series: Series[]): Markup {
  const heights = series.flatMap(({ points }) => points.map(([, y]) => y));
  const span: Span = [Math.min(...heights) - 0.02, Math.max(...heights) + 0.02];
  const height = (span[1] - span[0]) * (WIDTHS.whole - LEFT - RIGHT) + TOP + AXIS_HEIGHT;
  return lineChart(series, {
    x: { title: 'x/c', span: [0, 1] },
    y: { title: 'y/c', span },
    width: WIDTHS.whole,
    height: Math.round(height),
  });
}
