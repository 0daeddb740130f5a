import { extent, quantile } from 'd3-array';
import { isNotNil } from 'es-toolkit';
import type { Point } from '../airfoil/section.ts';
import { baselineObjective, bestSoFar } from '../campaign/best.ts';
import type { Subject } from '../campaign/events.ts';
import type { Observation } from '../campaign/observation.ts';
import type { CampaignState } from '../campaign/state.ts';
import { subjectName } from '../campaign/subject.ts';
import { axisTitle } from '../format.ts';
import type { Axis } from '../problem/design.ts';
import { describeObjective, direction } from '../problem/objective.ts';
import {
  type Field,
  type Figure,
  type FigureAxis,
  rule,
  type Series,
  type Span,
  steppedAxis,
} from './figure.ts';

type MarkStyle = Omit<Series, 'points'>;

/** In drawing order. Each differs in shape or size as well as in colour. */
const RESULT_MARKS = {
  incomplete: { name: 'under an earlier brief', mark: 'ring', color: 'neutral', opacity: 0.6 },
  unchecked: { name: 'stall not solved', mark: 'dot', color: 'neutral' },
  failed: { name: 'no result', mark: 'cross', color: 'failed' },
  infeasible: { name: 'breaks a limit', mark: 'ring', color: 'failed' },
  feasible: { name: 'result', mark: 'dot', color: 'text' },
  best: { name: 'best', mark: 'disc', color: 'best' },
} satisfies Record<string, MarkStyle>;
export const NEXT_MARK: MarkStyle = { name: 'next', mark: 'diamond', color: 'predicted' };

/** Among more results than this, plain ones shrink to specks. */
const CROWD = 250;
/** The worst cells share one shade, so that a few hopeless corners do not wash out the rest. */
const FLATTENED_SHARE = 0.15;

/** A mark for each observation, and a ring around the selected one. */
export function resultMarks(
  { observations, best }: Pick<CampaignState, 'observations' | 'best'>,
  selected: Subject | null,
  placeOf: (observation: Observation) => Point,
): Series[] {
  const kindOf = ({ index, outcome: { status } }: Observation): string =>
    index === best ? 'best' : status === 'unconfirmed' ? 'failed' : status;
  const marks = Object.entries(RESULT_MARKS).map(([kind, style]): Series => {
    const alike = observations.filter((each) => kindOf(each) === kind);
    const ids = alike.map(({ index }) => index);
    const crowded = kind === 'feasible' && observations.length > CROWD;
    const shrunk = crowded && ({ mark: 'speck', opacity: 0.7 } as const);
    return { ...style, ...shrunk, points: alike.map(placeOf), ids, notes: ids.map(subjectName) };
  });
  const ringed = observations.filter(({ index }) => index === selected).map(placeOf);
  return [...marks, { mark: 'halo', color: 'latest', points: ringed } as const].filter(
    ({ points }) => points.length > 0,
  );
}

/** Where the record was broken, and where it stands now. */
export function recordSteps(state: CampaignState): Point[] {
  return bestSoFar(state).flatMap((best, place, all): Point[] => {
    const { index } = state.observations[place];
    return best?.outcome.objective != null && (best.index === index || place === all.length - 1)
      ? [[index + 1, best.outcome.objective]]
      : [];
  });
}

export const evaluationsAxis = (count: number): FigureAxis => steppedAxis('Evaluations', 1, count, 1);

/** Each result in order, under the best so far. A design with no result lies on the worse edge. */
export function convergenceFigure(state: CampaignState, planned: number, selected: Subject | null): Figure {
  const { symbol } = describeObjective(state.problem);
  const baseline = baselineObjective(state);
  const worst = -direction(state.problem) * Infinity;
  return {
    label: `Best ${symbol} against evaluations`,
    x: evaluationsAxis(planned),
    y: { title: symbol },
    series: [
      {
        color: 'baseline',
        width: 1,
        opacity: 0.6,
        caption: 'baseline',
        points: baseline === null ? [] : rule(baseline),
      },
      { color: 'best', steps: true, points: recordSteps(state) },
      ...resultMarks(state, selected, ({ index, outcome }) => [index + 1, outcome.objective ?? worst]),
    ],
  };
}

/** For a field that is strongest where its values are highest (1) or lowest (-1). */
export function shadedSpan(values: Field['values'], strongest: 1 | -1, flattened = FLATTENED_SHARE): Span {
  const known = values.flat().filter(isNotNil);
  const [low = 0, high = 0] = extent(known);
  const palest = quantile(known, strongest > 0 ? flattened : 1 - flattened) ?? 0;
  return [palest, strongest > 0 ? high : low];
}

export function designAxis(axis: Axis): FigureAxis {
  return steppedAxis(axisTitle(axis), axis.min, axis.max, axis.step);
}

/** A field over two axes of the design space, under marks. A narrower `span` on either axis frames a part of it. */
export function landscapeFigure(
  name: string,
  [x, y]: Axis[],
  field: Field | undefined,
  series: Series[],
): Figure {
  return {
    label: `${name} over ${x.label} and ${y.label}`,
    x: designAxis(x),
    y: designAxis(y),
    field,
    series,
  };
}
