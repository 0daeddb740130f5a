import type { Point } from '../airfoil/section.ts';
import { bestOf } from '../campaign/best.ts';
import type { Figure } from '../figure/figure.ts';
import type { Column } from '../figure/table.ts';
import { axisTitle, formatCount, formatList, formatObjective, inSentence, sentences } from '../format.ts';
import { formatMeasure, measureInWords } from '../measures/measure.ts';
import { limitAt } from '../problem/brief-lines.ts';
import { readAt } from '../problem/limit-place.ts';
import { describeObjective } from '../problem/objective.ts';
import { designSpace } from '../problem/space.ts';
import type { CurvePoint } from './curve.ts';
import type { Traded } from './sweep.ts';

/** Such as "≥ 8.5 % c". */
export function levelInWords({ problem, tradeoff: { sweep } }: Traded, level: number): string {
  return `${sweep.side === 'min' ? '≥' : '≤'} ${measureInWords(limitAt(problem, sweep).measure, level, 6)}`;
}

/** Such as "L/D against thickness". */
export function curveTitle({ problem, tradeoff: { sweep } }: Traded): string {
  return `${describeObjective(problem).symbol} against ${inSentence(limitAt(problem, sweep).label)}`;
}

/** Such as "≥ 8.5 % c: L/D 112.4". */
export function pointInWords(state: Traded, { limit, objective }: CurvePoint): string {
  return `${levelInWords(state, limit)}: ${describeObjective(state.problem).symbol} ${formatObjective(objective)}`;
}

/** Why some levels have no point. Empty where each has one. */
export function describeGaps(state: Traded, curve: CurvePoint[]): string {
  const { sweep, traced } = state.tradeoff;
  const lacking = sweep.levels.filter((level) => !curve.some(({ limit }) => limit === level));
  const isMet = (level: number): boolean =>
    curve.some(({ limit }) => (sweep.side === 'min' ? limit > level : limit < level));
  const { measure } = limitAt(state.problem, sweep);
  const listed = (levels: number[]): string =>
    formatList(levels.map((level) => measureInWords(measure, level, 6)));
  const [looser, tighter] = [lacking.filter(isMet), lacking.filter((level) => !isMet(level))];
  if (!traced)
    return lacking.length > 0
      ? `Not traced to the end: ${formatCount(lacking.length, 'level')} without a point.`
      : '';
  return sentences(
    looser.length > 0 && `Nothing better was found at ${listed(looser)}`,
    tighter.length > 0 && `No design was found to meet ${listed(tighter)}`,
  );
}

export function curveColumns(state: Traded): Column<CurvePoint>[] {
  const { problem } = state;
  const { label, measure } = limitAt(problem, state.tradeoff.sweep);
  return [
    { title: label, cell: ({ limit }) => levelInWords(state, limit) },
    { title: 'It has', cell: ({ value }) => formatMeasure(measure, value) },
    { title: describeObjective(problem).symbol, cell: ({ objective }) => formatObjective(objective) },
    {
      title: 'Design',
      words: true,
      cell: ({ index, design }) =>
        `${index === null ? '' : `#${index + 1} `}${designSpace(problem).label(design)}`,
    },
  ];
}

/** Each design stands at what it has, not at the level that it was asked for. A click picks a point's place. */
export function curveFigure(state: Traded, curve: CurvePoint[], picked?: CurvePoint): Figure {
  const { problem } = state;
  const { sweep } = state.tradeoff;
  const { label, measure } = limitAt(problem, sweep);
  const { factor = 1, unit } = measure;
  const placeOf = ({ value, objective }: Pick<CurvePoint, 'value' | 'objective'>): Point => [
    factor * value,
    objective,
  ];
  const points = curve.map(placeOf);
  const best = bestOf(state);
  const now =
    best &&
    placeOf({ value: readAt(problem, sweep, sweep.side, best), objective: Number(best.outcome.objective) });
  const notes = curve.map((point) => pointInWords(state, point));
  return {
    label: `${curveTitle(state)}: ${formatCount(curve.length, 'confirmed design')}`,
    x: { title: axisTitle({ label, unit }) },
    y: { title: describeObjective(problem).symbol },
    series: [
      { color: 'accent', points },
      { name: 'Confirmed', color: 'accent', mark: 'disc', points, notes, ids: [...curve.keys()] },
      ...(now && Number.isFinite(now[0])
        ? [{ name: 'Best now', color: 'best', mark: 'disc', points: [now] } as const]
        : []),
      ...(picked ? [{ color: 'accent', mark: 'halo', points: [placeOf(picked)] } as const] : []),
    ],
  };
}
