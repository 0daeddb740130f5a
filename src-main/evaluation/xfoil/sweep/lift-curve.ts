import { pairs } from 'd3-array';
import { clamp, mapValues, maxBy, pickBy } from 'es-toolkit';
import { type Coefficients, coefficientsSchema, type Flow } from '../../../../src-shared/flow.ts';
import { tidy } from '../../../../src-shared/formats/numbers.ts';
import { OUTPUTS, type Output } from '../../../../src-shared/measures/point.ts';

/** The solved angles of one flow, in rising order. Those that failed leave gaps. */
export type LiftCurve = readonly Coefficients[];
/** Towards more lift, or less. */
export type Side = 1 | -1;
/** An angle or a lift at which the curve is read. */
export type Station = Pick<Flow, 'given' | 'value'>;

export type Stall = Required<Pick<Coefficients, 'clMax' | 'stallAlpha'>>;

/** Where a station lies between two neighbouring angles. They are one and the same if it was solved there. */
export interface Crossing {
  below: Coefficients;
  above: Coefficients;
  alpha: number;
}

/** A peak of lift counts when it lies beyond the first angle, and no more lift follows within the second. */
const PEAK_BEYOND = 2;
export const PEAK_HOLDS = 2;
/** Lift wanders by this much along a flat top, so a lesser rise over a degree or two may be none on finer steps. */
const LIFT_NOISE = 0.004;
/** In degrees. A slope is read over a span within these: noise spoils a shorter one, and the bend a longer. */
export const FLANK = { least: 0.4, most: 1 };
/** Lift for each degree: thin-airfoil theory's, what leaves no room for a stall, and what hardly rises. */
export const SLOPE = { usual: 0.11, attached: 0.06, flat: 0.025 };

const NEAR_STALL = { alpha: 7, cd: 0.025 };

/** There cold starts fail, and a march that fails does not recover. */
export function isNearStall({ alpha, cd }: Coefficients): boolean {
  return alpha >= NEAR_STALL.alpha && cd >= NEAR_STALL.cd;
}

/** The factor by which drag grows in a degree as a bubble at the nose bursts. */
const BURSTING = 1.33;

/** Whether the curve ends in a stall from the nose, which only short warm steps can follow. */
export function isBursting(curve: LiftCurve): boolean {
  if (curve.length < 2) return false;
  const [before, end] = curve.slice(-2);
  return isNearStall(end) && end.cd / before.cd >= BURSTING ** (end.alpha - before.alpha);
}

/** Whether the curve ends with its lift rising as in attached flow. */
export function isClimbing(curve: LiftCurve): boolean {
  const [before, end] = curve.slice(-2);
  return end !== undefined && slopeBetween(before, end) >= SLOPE.attached && !isBursting(curve);
}

export function slopeBetween(one: Coefficients, other: Coefficients): number {
  return (other.cl - one.cl) / (other.alpha - one.alpha);
}

/** The curve in the order in which a sweep to that side meets it. */
export function towards(curve: LiftCurve, side: Side): LiftCurve {
  return side > 0 ? curve : curve.toReversed();
}

/** Whether lift climbs so steeply from one angle to another that no peak can hold between them. */
function climbsTo(row: Coefficients, next: Coefficients): boolean {
  const span = Math.abs(next.alpha - row.alpha);
  return slopeBetween(row, next) >= Math.max(SLOPE.attached, SLOPE.usual * (1 - (0.9 * PEAK_HOLDS) / span));
}

/**
 * The first peak of lift, or of negative lift. Where the curve ends before one, its last angle stands in.
 * So does the angle before a gap, unless lift climbs across it.
 */
export function firstPeak(curve: LiftCurve, side: Side): Coefficients {
  const rows = towards(curve, side);
  const holds = (row: Coefficients, place: number): boolean => {
    const later = rows.slice(place + 1);
    const held = later.filter(({ alpha }) => side * (alpha - row.alpha) <= PEAK_HOLDS);
    return (
      side * row.alpha > PEAK_BEYOND &&
      !(later.length > 0 && climbsTo(row, later[0])) &&
      held.every(({ cl }) => side * (cl - row.cl) <= LIFT_NOISE)
    );
  };
  return rows.find(holds) ?? rows[rows.length - 1];
}

/** The solved angle to one side of a peak from which its slope there is read, if there is one. */
export function flankOf(curve: LiftCurve, peak: Coefficients, side: Side): Coefficients | undefined {
  const away = ({ alpha }: Coefficients): number => side * (alpha - peak.alpha);
  return towards(curve, side).find((row) => away(row) >= FLANK.least && away(row) <= FLANK.most);
}

/** The angle at which lift stops rising by more than its noise. That is early on a flat top, and never late. */
function levellingAngle(curve: LiftCurve, peak: Coefficients): number {
  const [before, after] = [flankOf(curve, peak, -1), flankOf(curve, peak, 1)];
  if (!before || !after) return peak.alpha;
  const [rising, falling] = [slopeBetween(before, peak), slopeBetween(peak, after)];
  const share = clamp((rising - LIFT_NOISE) / (rising - falling) || 0, 0, 1);
  return (before.alpha + peak.alpha + share * (after.alpha - before.alpha)) / 2;
}

/** The greatest lift that was solved at the first peak, and the angle of that peak. */
export function stallOf(curve: LiftCurve): Stall {
  const peak = firstPeak(curve, 1);
  const top = curve.filter(({ alpha }) => alpha >= peak.alpha && alpha <= peak.alpha + FLANK.most);
  return {
    clMax: Math.max(...top.map(({ cl }) => cl)),
    stallAlpha: Math.round(100 * levellingAngle(curve, peak)) / 100,
  };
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
