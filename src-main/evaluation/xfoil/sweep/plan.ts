import { pairs, range } from 'd3-array';
import { clamp, difference, minBy, uniq } from 'es-toolkit';
import type { Coefficients } from '../../../../src-shared/flow.ts';
import type { Output } from '../../../../src-shared/measures/point.ts';
import { OUTPUTS } from '../../../../src-shared/measures/point.ts';
import {
  type Crossing,
  crossingsOf,
  FLANK,
  firstPeak,
  flankOf,
  isBursting,
  isNearStall,
  type LiftCurve,
  PEAK_HOLDS,
  type Side,
  SLOPE,
  type Stall,
  type Station,
  sideOf,
  slopeBetween,
  stallOf,
  towards,
} from './lift-curve.ts';

/** In degrees. Every angle is a multiple of the first, so that sweeps for other needs repeat each other's runs. */
export const FINE_STEP = 0.25;
export const HALF_STEP = 0.5;
export const COARSE_STEP = 2;
/** Nearly every section solves from cold here, and few have stalled. */
export const BEFORE_STALL = 8;
/** A lift that still rises here is taken to peak here. */
export const FURTHEST_STALL = 22;

/** An angle that fails after a long stride mostly solves when it is crept up on. */
const MAX_ATTEMPTS = 2;
/** So many failures just beyond the last solved angle end the curve. */
const FAILURES_AT_END = 2;
/** A peak is believed once lift has stayed below it for this many degrees, or has fallen by this much. Behind a burst bubble any fall will do. */
const STALLED = { angle: 1, lift: 0.02 };
/** Lift that rises by more than this for each degree into its last solved angle may go well beyond it. */
const ABRUPT_SLOPE = 0.04;
/** With more drag than this, the flow may be past a first peak though lift still rises. */
const SEPARATED_DRAG = 0.04;
/** A peak with more drag than this lies so deep in the stall that lift has all but levelled off before it. */
const DEEP_STALL_DRAG = 0.08;

/**
 * What interpolation may cost, in log CD and in other outputs as they are; and, in square degrees, the most
 * that a station's distances to its two neighbours may multiply to, however straight the curve seems.
 * Limits mostly bind at a band's ends, so those are read more closely.
 */
const INSIDE = { reach: 0.8, errors: { cd: 0.01, cm: 0.001, cpMin: 0.02 } };
const AT_END = { reach: 0.2, errors: { cd: 0.005, cm: 0.0005, cpMin: 0.005 } };

export interface Goals {
  /** The stations of each band, from one end to the other. */
  bands: Station[][];
  wanted: Output[];
  /** What another panelling found. A sweep that confirms it looks there alone, and more closely. */
  earlier?: Stall;
}

export interface Progress {
  curve: LiftCurve;
  /** Every angle that has been tried, solved or not. */
  tried: ReadonlyMap<number, { attempts: number }>;
}

/** The multiples of `step` strictly between two angles. */
function between(one: number, other: number, step: number): number[] {
  const [from, to] = [Math.min(one, other) / step, Math.max(one, other) / step];
  return range(Math.floor(from) + 1, Math.ceil(to)).map((count) => count * step);
}

/** Half the second derivative of a quantity, the greatest that the neighbouring angles show. */
function bendAt(curve: LiftCurve, { below }: Crossing, read: (row: Coefficients) => number): number {
  const place = curve.indexOf(below);
  const near = curve.slice(Math.max(0, place - 1), place + 3);
  const slopes = pairs(near, (one, next) => (read(next) - read(one)) / (next.alpha - one.alpha));
  const bends = pairs(slopes).map(
    ([one, next], index) => Math.abs(next - one) / (near[index + 2].alpha - near[index].alpha),
  );
  return bends.length > 0 ? Math.max(...bends) : Number.POSITIVE_INFINITY;
}

/** Whether a straight line between a crossing's two angles is good enough. */
function isResolved(curve: LiftCurve, crossing: Crossing, isEnd: boolean, wanted: Output[]): boolean {
  const { below, above, alpha } = crossing;
  if (above.alpha - below.alpha <= FINE_STEP) return true;
  const { reach, errors } = isEnd ? AT_END : INSIDE;
  const distances = (alpha - below.alpha) * (above.alpha - alpha);
  const errorIn = (read: (row: Coefficients) => number): number => distances * bendAt(curve, crossing, read);
  return (
    distances <= reach &&
    errorIn(({ cd }) => Math.log(cd)) <= errors.cd &&
    (['cm', 'cpMin'] as const).every(
      (name) => !wanted.includes(name) || errorIn((row) => row[name] ?? 0) <= errors[name],
    )
  );
}

/** Whether an angle between the two has failed, and a straight line cannot stand in for it. */
export function isGap(progress: Progress, crossing: Crossing): boolean {
  const { below, above } = crossing;
  return (
    isBlocked(progress, below.alpha, above.alpha) && !isResolved(progress.curve, crossing, true, ['cpMin'])
  );
}

/** The angles nearest to a crossing that may yet solve: one, or at a band's end one on each side. */
function closingIn({ tried }: Progress, { below, above, alpha }: Crossing, isEnd: boolean): number[] {
  const open = between(below.alpha, above.alpha, FINE_STEP).filter(
    (angle) => (tried.get(angle)?.attempts ?? 0) < MAX_ATTEMPTS,
  );
  const sides = isEnd
    ? [open.filter((angle) => angle < alpha), open.filter((angle) => angle >= alpha)]
    : [open];
  return sides.flatMap((angles) => minBy(angles, (angle) => Math.abs(angle - alpha)) ?? []);
}

/** Whether an angle has failed between these two. */
function isBlocked({ curve, tried }: Progress, from: number, to: number): boolean {
  return between(from, to, FINE_STEP).some(
    (angle) => tried.has(angle) && !curve.some(({ alpha }) => alpha === angle),
  );
}

/**
 * Angles that carry the curve on from its end. They creep up on one that has failed, most finely where
 * lift still rises near the stall. While the flow is attached they pass it too: it is mostly where transition leaps to the nose.
 */
function onwards({ curve, tried }: Progress, side: Side, furthest: number): number[] {
  const [before, end = before] = towards(curve, side).slice(-2);
  const ahead = (step: number, span: number): number[] =>
    between(end.alpha, end.alpha + side * (span + FINE_STEP), step).filter(
      (angle) => side * angle <= furthest,
    );
  const failures = ahead(FINE_STEP, COARSE_STEP).filter((angle) => tried.has(angle)).length;
  if (failures === 0) return ahead(COARSE_STEP, FURTHEST_STALL);
  const hasFailed = (step: number): boolean => tried.has(end.alpha + side * step);
  if (isNearStall(end) && !hasFailed(FINE_STEP)) {
    const isRising = !(slopeBetween(before, end) < ABRUPT_SLOPE);
    if (hasFailed(HALF_STEP) && isRising) return ahead(FINE_STEP, FLANK.most);
    if (isBursting(curve)) return ahead(HALF_STEP, HALF_STEP);
  }
  const isAttached = !(slopeBetween(before, end) < SLOPE.attached) && !isBursting(curve);
  const pastFailures = difference(ahead(1, 2 * COARSE_STEP), ahead(1, COARSE_STEP));
  if (failures >= FAILURES_AT_END) return isAttached ? pastFailures.slice(0, isNearStall(end) ? 1 : 2) : [];
  return [...ahead(HALF_STEP, COARSE_STEP), ...(isAttached ? ahead(COARSE_STEP, 2 * COARSE_STEP) : [])];
}

/** Angles that are still needed to tell where lift first peaks, to within `step`. */
function aroundPeak(progress: Progress, side: Side, step: number): number[] {
  const { curve } = progress;
  const rows = towards(curve, side);
  const peak = firstPeak(curve, side);
  const place = rows.indexOf(peak);
  const beyond = (alpha: number): number => side * (alpha - peak.alpha);
  const later = rows.slice(place + 1);
  const fall = side > 0 && isBursting(curve) ? 0 : STALLED.lift;
  const holds = later.some(({ alpha, cl }) => beyond(alpha) >= STALLED.angle || side * (peak.cl - cl) > fall);
  // A stretch that hardly rises may hide an earlier peak.
  const plateaus = pairs(rows.slice(0, place))
    .filter(([one, next]) => beyond(next.alpha) < -PEAK_HOLDS && slopeBetween(one, next) < SLOPE.flat)
    .flatMap(([one, next]) => between(one.alpha, next.alpha, 1));
  // More lift beyond a gap shows that this is no peak, once the gap is filled.
  const [after] = later;
  if (after && beyond(after.alpha) > PEAK_HOLDS && side * after.cl > side * peak.cl)
    return [...plateaus, ...between(peak.alpha, after.alpha, 1)];
  if (!after && !isBlocked(progress, peak.alpha, side * (FURTHEST_STALL + 1)))
    return [...plateaus, ...onwards(progress, side, FURTHEST_STALL)];

  const before = flankOf(curve, peak, side > 0 ? -1 : 1);
  const slope = before ? slopeBetween(before, peak) : Number.POSITIVE_INFINITY;
  // A peak that lift has levelled off into is placed well enough, though XFOIL gets no further.
  if (
    slope < SLOPE.flat &&
    !after &&
    step > FINE_STEP &&
    isBlocked(progress, peak.alpha, peak.alpha + side * FLANK.most * 1.1)
  )
    return plateaus;
  const spacing = slope > ABRUPT_SLOPE ? Math.min(step, HALF_STEP) : step;
  const flanks = between(
    peak.alpha - FLANK.most - FINE_STEP,
    peak.alpha + FLANK.most + FINE_STEP,
    spacing,
  ).filter(
    (angle) =>
      (beyond(angle) > 0
        ? !(holds && isBlocked(progress, peak.alpha, angle))
        : !before || step < FLANK.most) && Math.abs(beyond(angle)) <= spacing,
  );
  const further = after
    ? between(peak.alpha, peak.alpha + side * (STALLED.angle + HALF_STEP), HALF_STEP)
    : onwards(progress, side, FURTHEST_STALL);
  return [...plateaus, ...flanks, ...(holds ? [] : further)];
}

/** Angles beneath the curve, where it begins too near the stall to show that no peak came before. */
function beneath({ curve }: Progress, { earlier }: Goals): number[] {
  const [first] = curve;
  const isClear = first !== firstPeak(curve, 1) && (earlier !== undefined || first.cd < SEPARATED_DRAG);
  return isClear ? [] : between(0, first.alpha, 1).slice(-2);
}

/** The way up to a late peak that is being confirmed, as on this panelling lift may peak earlier. */
function beforeLatePeak({ curve }: Progress, { earlier }: Goals): number[] {
  const peak = firstPeak(curve, 1);
  return earlier && peak.cd > DEEP_STALL_DRAG ? range(BEFORE_STALL, peak.alpha) : [];
}

/** In degrees. An angle that a limit reads is placed more closely when it is confirmed. */
export function stallStep({ wanted, earlier }: Goals): number {
  return earlier !== undefined && wanted.includes('stallAlpha') ? HALF_STEP : 1;
}

/** The earlier stall of two panellings stands, so a curve that has got as far as the other's need go no further. */
function hasOutlasted({ curve }: Progress, { earlier, wanted }: Goals): boolean {
  if (!earlier) return false;
  const { clMax, stallAlpha } = stallOf(curve);
  const allowance = wanted.includes('stallAlpha') ? 0 : HALF_STEP;
  return curve.length > 1 && clMax >= earlier.clMax && stallAlpha >= earlier.stallAlpha - allowance;
}

export function seeksStall({ wanted }: Goals): boolean {
  return wanted.some((output) => OUTPUTS[output].atStall);
}

/** Angles between neighbouring stations over which lift hardly rises, and so may fold back. */
function inFolds(curve: LiftCurve, band: Station[]): number[] {
  const [lowest, highest] = [band[0], band[band.length - 1]];
  if (lowest.given !== 'cl') return [];
  const rows = curve.filter(({ alpha }) => alpha <= firstPeak(curve, 1).alpha);
  return pairs(rows)
    .filter(([one, next]) => one.cl >= lowest.value && next.cl <= highest.value)
    .filter(([one, next]) => next.alpha - one.alpha > 1 && slopeBetween(one, next) < SLOPE.attached / 2)
    .flatMap(([one, next]) => between(one.alpha, next.alpha, HALF_STEP));
}

/** Angles that take the curve to a station beyond its end, or show that it stalls first. */
function reaching(progress: Progress, station: Station, isEnd: boolean): number[] {
  const { given, value } = station;
  const { curve } = progress;
  const side = sideOf(curve, station);
  const [before, end = before] = towards(curve, side).slice(-2);
  if (given === 'cl' && firstPeak(curve, side) !== end) return aroundPeak(progress, side, FINE_STEP);
  const slope = clamp(slopeBetween(before, end) || SLOPE.usual, SLOPE.flat, SLOPE.usual);
  const guess = given === 'alpha' ? value : end.alpha + (value - end.cl) / slope;
  const target = side * Math.ceil((side * guess) / FINE_STEP) * FINE_STEP;
  const furthest = given === 'alpha' ? side * value + COARSE_STEP : FURTHEST_STALL;
  if (side * target > furthest || isBlocked(progress, end.alpha, target + side * FINE_STEP))
    return onwards(progress, side, furthest);
  return [
    ...between(end.alpha, target - side, COARSE_STEP),
    target,
    ...(isEnd ? [target + side * FINE_STEP] : []),
  ];
}

/** The angles that are still worth solving, in rising order. None, once the goals are met or out of reach. */
export function anglesNeeded(progress: Progress, goals: Goals): number[] {
  const { bands, wanted } = goals;
  const { curve, tried } = progress;
  const untried = (angles: number[]): number[] => angles.filter((angle) => !tried.has(angle));
  const forStations = bands.flatMap((band) =>
    band.flatMap((station, place) => {
      const isEnd = place === 0 || place === band.length - 1;
      const crossings = crossingsOf(curve, station);
      if (crossings.length === 0) return untried(reaching(progress, station, isEnd));
      return crossings
        .filter((crossing) => isGap(progress, crossing) || !isResolved(curve, crossing, isEnd, wanted))
        .flatMap((crossing) => closingIn(progress, crossing, isEnd));
    }),
  );
  const forFolds = bands.flatMap((band) => inFolds(curve, band));
  const forStall =
    seeksStall(goals) && !hasOutlasted(progress, goals)
      ? [...beneath(progress, goals), ...aroundPeak(progress, 1, stallStep(goals))]
      : [];
  return uniq([
    ...forStations,
    ...untried([...forFolds, ...forStall, ...beforeLatePeak(progress, goals)]),
  ]).sort((one, other) => one - other);
}
