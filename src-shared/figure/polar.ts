import { extent, max, min } from 'd3-array';
import { isEqual, omit } from 'es-toolkit';
import type { Point } from '../airfoil/section.ts';
import { samplesIn } from '../band.ts';
import type { Subject } from '../campaign/events.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf, evaluationOf } from '../campaign/subject.ts';
import { type Coefficients, type Condition, isTrusted, type Performance, type Polar } from '../flow.ts';
import { headingOf } from '../measures/measure.ts';
import { POINT_MEASURES, type PointMeasure } from '../measures/point.ts';
import { pointTitle } from '../problem/operating-points.ts';
import type { Problem } from '../problem/schema.ts';
import { DOTTED, type Figure, type Series, type Span } from './figure.ts';
import { lineOf, type Styled } from './section.ts';

export interface PolarCurve extends Styled {
  points: Coefficients[];
  /** The design's own operating points that lie on this polar. */
  marks: (Performance & { label: string })[];
  /** Only a prediction has one: its points moved by a standard deviation, to the worse and to the better. */
  spread?: [worse: Coefficients[], better: Coefficients[]];
}

export type AnchoredPolar = Pick<PolarCurve, 'points' | 'marks'>;

/** Of the values given for each operating point, those that share a polar with `point`. */
export function marksOn(
  problem: Problem,
  conditions: Condition[],
  point: number,
  values: (Performance | null)[],
): PolarCurve['marks'] {
  const flows = conditions.map((condition) => omit(condition, ['given', 'value', 'band', 'alphaOf']));
  return values.flatMap((value, each) =>
    value && isEqual(flows[each], flows[point]) ? { ...value, label: pointTitle(problem, each) } : [],
  );
}

/** What solves disagree on may be false, so it is not drawn. */
export function solvedCurve(
  state: CampaignState,
  subject: Subject,
  point: number,
  polars?: Polar[] | null,
): Pick<PolarCurve, 'points' | 'marks'> {
  const results = (evaluationOf(state, subject)?.points ?? []).map((each) => (isTrusted(each) ? each : null));
  const points = polars?.[point].points.filter(isTrusted) ?? [];
  return {
    points: points.toSorted((one, other) => one.alpha - other.alpha),
    marks: marksOn(state.problem, conditionsOf(state, subject), point, results),
  };
}

const { alpha, cl, cd, cm, liftToDrag, transitionTop, transitionBottom } = POINT_MEASURES;

interface View {
  label: string;
  x: PointMeasure;
  y: PointMeasure;
  /** A second reading of x, drawn dotted, and a title for both. */
  also?: { x: PointMeasure; title: string };
}

const VIEWS = {
  drag: { label: 'Lift against drag', x: cd, y: cl },
  lift: { label: 'Lift against angle of attack', x: alpha, y: cl },
  liftToDrag: { label: 'Lift-to-drag ratio against lift', x: cl, y: liftToDrag },
  moment: { label: 'Pitching moment against angle of attack', x: alpha, y: cm },
  transition: {
    label: 'Transition against lift',
    x: transitionTop,
    y: cl,
    also: { x: transitionBottom, title: 'Transition x/c, lower dotted' },
  },
} satisfies Record<string, View>;
export type PolarView = keyof typeof VIEWS;

/** Past this multiple of the least drag, a section has stalled, and the bucket would shrink to a sliver. */
const DRAG_SHOWN = 4;

function dragSpan(curves: PolarCurve[]): Span {
  const marked = curves.flatMap(({ marks }) => marks.flatMap(samplesIn).map(cd.read));
  const least = min([...marked, ...curves.flatMap(({ points }) => points.map(cd.read))]) ?? 0.01;
  return [0.6 * least, Math.max(DRAG_SHOWN * least, 1.4 * (max(marked) ?? 0))];
}

function seriesOf({ x, y, also }: View, curve: PolarCurve): Series[] {
  const { name, color, points, marks, spread } = curve;
  const placed = (all: Coefficients[], readX = x.read): Point[] =>
    all.map((point) => [readX(point), y.read(point)]);
  // A predicted band lies on its own line, so its ends say all.
  const marked = (mark: Performance): Coefficients[] =>
    samplesIn(mark).filter((_, place, all) => !spread || place === 0 || place === all.length - 1);
  const middle = placed([...points, ...points.toReversed()]);
  // The band spreads along one axis, as moving along both would twist it.
  const band = placed(spread ? [...spread[0], ...spread[1].toReversed()] : []).map(
    ([across, up], place): Point => (x === cd ? [across, middle[place][1]] : [middle[place][0], up]),
  );
  const lines: Series[] = [
    { color, points: band, width: 0, fill: 0.15 },
    { ...lineOf(curve), points: placed(points) },
    { name, color, points: also ? placed(points, also.x.read) : [], dash: DOTTED },
  ];
  return [
    ...lines.filter((line) => line.points.length > 0),
    {
      name,
      color,
      points: placed(marks.flatMap(marked)),
      mark: spread ? 'diamond' : marks.some(({ samples }) => samples) ? 'dot' : 'disc',
      notes: marks.flatMap((mark) => marked(mark).map(() => mark.label)),
    },
  ];
}

/** Each band, shaded across the axis of lift or else of angle. */
function bandsOf({ x, y }: View, { marks }: PolarCurve): Series[] {
  return marks.flatMap(({ samples }): Series[] => {
    const [low, high] = extent(samples ?? [], (y === cl ? y : x).read);
    if (low === undefined) return [];
    const corners: Point[] = [
      [low, -Infinity],
      [high, -Infinity],
      [high, Infinity],
      [low, Infinity],
    ];
    const points = y === cl ? corners.map(([along, across]): Point => [across, along]) : corners;
    return [{ color: 'neutral', points, width: 0, fill: 0.1 }];
  });
}

/** The first curve is drawn on top. */
export function polarFigure(name: PolarView, curves: PolarCurve[]): Figure {
  const view: View = VIEWS[name];
  const { label, x, y, also } = view;
  return {
    label,
    x: { title: also?.title ?? headingOf(x), span: x === cd ? dragSpan(curves) : undefined },
    y: { title: headingOf(y) },
    series: [
      ...curves.slice(0, 1).flatMap((curve) => bandsOf(view, curve)),
      ...curves.toReversed().flatMap((curve) => seriesOf(view, curve)),
    ],
  };
}
