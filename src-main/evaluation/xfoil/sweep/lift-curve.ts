import { pairs } from 'd3-array';
import { mapValues, maxBy, pickBy } from 'es-toolkit';
import { type Coefficients, coefficientsSchema, type Flow } from '../../../../src-shared/flow.ts';
import { tidy } from '../../../../src-shared/formats/numbers.ts';
import { OUTPUTS, type Output } from '../../../../src-shared/measures/point.ts';

/** The solved angles of one flow, in rising order. Those that failed leave gaps. */
export type LiftCurve = readonly Coefficients[];
/** Towards more lift, or less. */
export type Side = 1 | -1;
/** An angle or a lift at which the curve is read. */
export type Station = Pick<Flow, 'given' | 'value'>;

/** Where a station lies between two neighbouring angles. They are one and the same if it was solved there. */
export interface Crossing {
  below: Coefficients;
  above: Coefficients;
  alpha: number;
}

/** A peak of lift counts when it lies beyond the first angle, and no more lift follows within the second. */
const PEAK_BEYOND = 2;
export const PEAK_HOLDS = 2;
/** Lift for each degree: thin-airfoil theory's, what leaves no room for a stall, and what hardly rises. */
export const SLOPE = { usual: 0.11, attached: 0.06, flat: 0.025 };

export function slopeBetween(one: Coefficients, other: Coefficients): number {
  return (other.cl - one.cl) / (other.alpha - one.alpha);
}

/** The curve in the order in which a sweep to that side meets it. */
export function towards(curve: LiftCurve, side: Side): LiftCurve {
  return side > 0 ? curve : curve.toReversed();
}

/**
 * The first peak of lift, or of negative lift. Where the curve ends before one, its last angle stands in.
 * So does the angle before a gap, unless lift climbs across it too steeply for a peak to lie in it.
 */
export function firstPeak(curve: LiftCurve, side: Side): Coefficients {
  const rows = towards(curve, side);
  const climbsOn = (row: Coefficients, next?: Coefficients): boolean =>
    next !== undefined &&
    side * (next.alpha - row.alpha) <= 2 * PEAK_HOLDS &&
    slopeBetween(row, next) >= SLOPE.attached;
  const holds = ({ alpha, cl }: Coefficients, place: number): boolean =>
    side * alpha > PEAK_BEYOND &&
    !climbsOn(rows[place], rows[place + 1]) &&
    rows
      .slice(place)
      .every((next) => side * (next.alpha - alpha) > PEAK_HOLDS || side * next.cl <= side * cl);
  return rows.find(holds) ?? rows[rows.length - 1];
}

/** Which way to go for a station that the curve does not reach. */
export function sideOf(curve: LiftCurve, { given, value }: Station): Side {
  return value > firstPeak(curve, -1)[given] ? 1 : -1;
}

/** A lift is sought between the two stalls only. Where the curve folds back, it is met more than once. */
export function crossingsOf(curve: LiftCurve, { given, value }: Station): Crossing[] {
  const [lowest, highest] = [firstPeak(curve, -1).alpha, firstPeak(curve, 1).alpha];
  const rows = given === 'alpha' ? curve : curve.filter(({ alpha }) => alpha >= lowest && alpha <= highest);
  const met = rows.filter((row) => row[given] === value);
  const passed = pairs(rows).filter(([below, above]) => (below[given] - value) * (above[given] - value) < 0);
  return [
    ...met.map((row) => ({ below: row, above: row, alpha: row.alpha })),
    ...passed.map(([below, above]) => {
      const share = (value - below[given]) / (above[given] - below[given]);
      return { below, above, alpha: below.alpha + share * (above.alpha - below.alpha) };
    }),
  ];
}

function interpolated({ below, above, alpha }: Crossing, isGap: boolean): Coefficients {
  const share = below.alpha === above.alpha ? 0 : (alpha - below.alpha) / (above.alpha - below.alpha);
  const known = pickBy(OUTPUTS, (_, name) => below[name] !== undefined && above[name] !== undefined);
  const values = mapValues(known, (_, name: Output) => {
    const [from, to] = [Number(below[name]), Number(above[name])];
    if (isGap && name === 'cd') return Math.max(from, to);
    if (isGap && name === 'cpMin') return Math.min(from, to);
    return tidy(from + share * (to - from), 6);
  });
  return coefficientsSchema.parse(values);
}

/** Halfway across a gap. */
export function acrossGap(below: Coefficients, above: Coefficients): Coefficients {
  return interpolated({ below, above, alpha: (below.alpha + above.alpha) / 2 }, true);
}

/**
 * The coefficients at a station, or null if the curve does not reach it. Nothing is known of a gap,
 * so it has the more drag and suction of its two edges. In a fold, the angle with most drag counts.
 */
export function readAt(
  curve: LiftCurve,
  station: Station,
  isGap: (crossing: Crossing) => boolean,
): Coefficients | null {
  const readings = crossingsOf(curve, station).map((crossing) => interpolated(crossing, isGap(crossing)));
  const worst = maxBy(readings, ({ cd }) => cd);
  return worst ? { ...worst, [station.given]: station.value } : null;
}
