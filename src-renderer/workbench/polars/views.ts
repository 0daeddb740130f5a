import { max, min } from 'd3-array';
import type { Data, Layout } from 'plotly.js';
import type { Coefficients } from '../../../src-shared/flow.ts';
import { plotText } from '../../components/plot-style.ts';
import type { PolarCurve } from './curves.ts';

interface Quantity {
  title: string;
  /** In d3's notation. */
  format: string;
  read(point: Coefficients): number | undefined;
}

const ALPHA: Quantity = { title: 'α (°)', format: '.2f', read: ({ alpha }) => alpha };
const CL: Quantity = { title: 'CL', format: '.4f', read: ({ cl }) => cl };
const CD: Quantity = { title: 'CD', format: '.5f', read: ({ cd }) => cd };
const CM: Quantity = { title: 'CM', format: '.4f', read: ({ cm }) => cm };
const LIFT_TO_DRAG: Quantity = { title: 'L/D', format: '.1f', read: ({ cl, cd }) => cl / cd };
const TRANSITION: Quantity = {
  title: 'Transition x/c, lower dotted',
  format: '.3f',
  read: ({ transitionTop }) => transitionTop,
};

export interface PolarView {
  label: string;
  x: Quantity;
  y: Quantity;
  /** A second reading of x, drawn dotted. */
  dotted?: Quantity['read'];
}

export const VIEWS = {
  drag: { label: 'Lift against drag', x: CD, y: CL },
  lift: { label: 'Lift against angle of attack', x: ALPHA, y: CL },
  liftToDrag: { label: 'Lift-to-drag ratio against lift', x: CL, y: LIFT_TO_DRAG },
  moment: { label: 'Pitching moment against angle of attack', x: ALPHA, y: CM },
  transition: {
    label: 'Transition against lift',
    x: TRANSITION,
    y: CL,
    dotted: ({ transitionBottom }) => transitionBottom,
  },
} satisfies Record<string, PolarView>;

interface Placed {
  type: 'scatter';
  x: (number | null)[];
  y: (number | null)[];
  hovertemplate: string;
}

function tracesOf({ x, y, dotted }: PolarView, { name, color, points, marks, spread }: PolarCurve): Data[] {
  const placed = (all: Coefficients[], readX = x.read): Placed => ({
    type: 'scatter',
    x: all.map((point) => readX(point) ?? null),
    y: all.map((point) => y.read(point) ?? null),
    hovertemplate: `${plotText(name)}<br>${x.title.split(',')[0]} %{x:${x.format}}<br>${y.title} %{y:${y.format}}<extra></extra>`,
  });
  const traces: Data[] = [
    {
      ...placed(points),
      mode: 'lines',
      line: { color, width: 1.6, dash: spread ? ('5px,3px' as 'dash') : 'solid' },
    },
    {
      ...placed(marks),
      mode: 'markers',
      text: marks.map(({ label }) => plotText(label)),
      hovertemplate: `%{text}, ${placed([]).hovertemplate}`,
      marker: {
        color,
        size: 8,
        symbol: spread ? 'diamond-open' : 'circle',
        line: { width: spread ? 1.5 : 0 },
      },
    },
  ];
  if (dotted)
    traces.push({ ...placed(points, dotted), mode: 'lines', line: { color, width: 1.4, dash: 'dot' } });
  if (!spread) return traces;
  const edges = placed([...spread[0], ...spread[1].toReversed()]);
  const middle = placed([...points, ...points.toReversed()]);
  // The band spreads along one axis, as moving along both would twist it.
  const band = x === CD ? { x: edges.x, y: middle.y } : { x: middle.x, y: edges.y };
  return [
    {
      type: 'scatter',
      ...band,
      mode: 'none',
      fill: 'toself',
      fillcolor: `${color}26`,
      hoverinfo: 'skip',
    },
    ...traces,
  ];
}

/** The drag of the stall would squeeze the bucket into a corner. A double click shows it all. */
function dragRange(curves: PolarCurve[]): [number, number] {
  const least =
    min(
      curves.flatMap(({ points, marks }) => [...points, ...marks]),
      ({ cd }) => cd,
    ) ?? 0.01;
  const marked =
    max(
      curves.flatMap(({ marks }) => marks),
      ({ cd }) => cd,
    ) ?? 0;
  return [0.6 * least, Math.max(4 * least, 1.4 * marked)];
}

export function figureOf(view: PolarView, curves: PolarCurve[]): { data: Data[]; layout: Partial<Layout> } {
  const drag = view.x === CD && { range: dragRange(curves), exponentformat: 'none' as const };
  return {
    data: curves.flatMap((curve) => tracesOf(view, curve)),
    layout: {
      showlegend: false,
      xaxis: { title: { text: view.x.title }, nticks: 6, ...drag },
      yaxis: { title: { text: view.y.title } },
    },
  };
}
