import { mapValues, maxBy } from 'es-toolkit';
import type { Measure } from '../measures/measure.ts';
import { OUTPUTS, POINT_MEASURES } from '../measures/point.ts';
import { SHAPE_MEASURES } from '../measures/shape.ts';
import type { Problem } from '../problem/schema.ts';
import { termsOf } from '../problem/terms.ts';
import { PAST_STALL, type Pair, type Reading, type Trial } from './check.ts';

/** What counts as worse in one measure. */
export interface Criterion {
  measure: Measure;
  /** What is lost, to begin a sentence. */
  words: string;
  /** The least loss that is worth naming: this much, and this share of the baseline's value. */
  least: { amount: number; share: number };
  /** Whether more or less is better, given the lift that the baseline has there. */
  better(lift: number): 1 | -1;
}

const more = (): 1 => 1;
const less = (): -1 => -1;
/** For a section that is to lift downwards, all is mirrored. */
const withLift = (lift: number): 1 | -1 => (lift < -0.1 ? -1 : 1);

/** By the names of the problem file, which has none for `stallDrop`. */
export const CRITERIA = {
  clMax: {
    measure: OUTPUTS.clMax,
    words: 'Less greatest lift',
    least: { amount: 0.02, share: 0.02 },
    better: more,
  },
  stallAlpha: {
    measure: OUTPUTS.stallAlpha,
    words: 'An earlier stall',
    least: { amount: 1, share: 0 },
    better: more,
  },
  stallDrop: {
    measure: { ...OUTPUTS.cl, symbol: `CL lost ${PAST_STALL}° past it`, decimals: 2 },
    words: 'A sharper stall',
    least: { amount: 0.06, share: 0 },
    better: less,
  },
  resultingCl: {
    measure: OUTPUTS.cl,
    words: 'Less lift',
    least: { amount: 0.005, share: 0.02 },
    better: withLift,
  },
  cm: {
    measure: OUTPUTS.cm,
    words: 'More pitching moment',
    least: { amount: 0.01, share: 0 },
    better: withLift,
  },
  cd: { measure: OUTPUTS.cd, words: 'More drag', least: { amount: 0, share: 0.03 }, better: less },
  liftToDrag: {
    measure: POINT_MEASURES.liftToDrag,
    words: 'Less lift for its drag',
    least: { amount: 0, share: 0.03 },
    better: withLift,
  },
  thicknessAt: {
    measure: SHAPE_MEASURES.thickness,
    words: 'A thinner rear',
    least: { amount: 0.001, share: 0.1 },
    better: more,
  },
} satisfies Record<string, Criterion>;
export type LossMeasure = keyof typeof CRITERIA;

/** The values of one measure that each section has, one for each panelling. */
export interface Comparison extends Pair<number[]> {
  measure: LossMeasure;
  lift: number;
  /** The best's lift never peaked: it is the last at which XFOIL converged. */
  givesOut?: boolean;
  /** The best's panellings that gave out far below another's peak, and so have no value here. */
  unfinished?: number;
}

export interface Shortfall extends Pair<number> {
  measure: LossMeasure;
  /** The side on which a limit would keep it. */
  side: 'min' | 'max';
  /** In units of the least loss that is named. */
  severity: number;
  givesOut?: boolean;
}

/** Below this, L/D says more of the lift than of the drag. */
const LITTLE_LIFT = 0.15;
/** In units of the least loss: how far true solutions on two panellings may lie apart. */
const STRAY = 3;
/** In the same units. A section may lift a little more than where XFOIL gives out on it, but not by this much. */
const SURE_WITHOUT_PEAK = 5;
const SAME_LIFT = 0.002;

/** Drags compare at the same lift, or where drag alone is the aim. Otherwise L/D does. */
export function dragMeasure(problem: Problem, point: number, lifts: Pair<number>): 'cd' | 'liftToDrag' {
  const isAim = termsOf(problem).some((term) => term.point === point && term.measure === POINT_MEASURES.cd);
  const isSame = problem.points[point].cl !== undefined && Math.abs(lifts.best - lifts.baseline) < SAME_LIFT;
  return isAim || isSame || Math.abs(lifts.baseline) < LITTLE_LIFT ? 'cd' : 'liftToDrag';
}

/** Shares of the highest peak that a section's panellings found. Below these, a peak is another solution's. */
const CUT_SHORT = { from: 0.96, to: 0.99 };

/**
 * A peak that lies a little below another was cut short by a long step or a failed angle, and bears that
 * other out. A curve that gave out far below a peak says nothing of its height.
 */
function wholeStalls(readings: Reading[]): Reading[] {
  const { clMax = 0, stallAlpha } = maxBy(readings, (reading) => reading.clMax ?? 0) ?? {};
  return readings.flatMap((reading) => {
    const share = Number(reading.clMax) / clMax;
    if (share < CUT_SHORT.from && stallAlpha !== undefined && reading.stallAlpha === undefined) return [];
    if (share < CUT_SHORT.from || share >= CUT_SHORT.to) return reading;
    const isSamePeak = Math.abs(Number(reading.stallAlpha) - Number(stallAlpha)) <= 1;
    return { ...(isSamePeak && reading), clMax, stallAlpha };
  });
}

/** What the readings of one trial say, for each measure that it is for. */
export function comparisonsIn(
  problem: Problem,
  point: number,
  { toStall }: Trial,
  readings: Pair<Reading[]>,
): Comparison[] {
  const lifts = mapValues(readings, (each) => each[0]?.cl ?? 0);
  const measures = toStall
    ? (['clMax', 'stallAlpha', 'stallDrop'] as const)
    : [dragMeasure(problem, point, lifts)];
  return measures.map((measure) => ({
    measure,
    lift: lifts.baseline,
    ...(toStall && {
      givesOut: wholeStalls(readings.best).some(({ stallAlpha }) => stallAlpha === undefined),
    }),
    ...(measure === 'clMax' && { unfinished: readings.best.length - wholeStalls(readings.best).length }),
    ...mapValues(readings, (each) =>
      (toStall ? wholeStalls(each) : each).flatMap((reading) =>
        measure === 'liftToDrag' ? Number(reading.cl) / Number(reading.cd) : (reading[measure] ?? []),
      ),
    ),
  }));
}

/**
 * The loss, if there is one even between the baseline's worst value and the best's best. So a false
 * solution on one panelling cannot make one. The finer, second figures are stated, unless they stray.
 */
export function shortfallIn({ measure, lift, baseline, best, givesOut }: Comparison): Shortfall | null {
  if (baseline.length === 0 || best.length === 0) return null;
  const { least, better }: Criterion = CRITERIA[measure];
  const sign = better(lift);
  const worstOfBaseline = sign * Math.min(...baseline.map((value) => sign * value));
  const bestOfBest = sign * Math.max(...best.map((value) => sign * value));
  const unitAt = (value: number): number => Math.max(least.amount, least.share * Math.abs(value));
  const severity = (sign * (worstOfBaseline - bestOfBest)) / unitAt(worstOfBaseline);
  if (!(severity >= 1)) return null;
  const stated = ([first, second = first]: number[], cautious: number): number =>
    Math.abs(second - cautious) <= STRAY * unitAt(cautious) ? second : cautious;
  return {
    measure,
    side: sign > 0 ? 'min' : 'max',
    severity,
    givesOut,
    baseline: stated(baseline, worstOfBaseline),
    best: stated(best, bestOfBest),
  };
}

/** How many values each section needs: one shows that nothing is lost, but a loss takes two. */
export function valuesNeeded(comparison: Comparison): number {
  return shortfallIn(comparison) ? 2 : 1;
}

/** A curve that gave out bears witness to a great loss of lift alone, whether or not another found the peak. */
export function isSettled(comparison: Comparison): boolean {
  const { baseline, best, unfinished = 0 } = comparison;
  const shortfall = shortfallIn(comparison);
  const isGreat = shortfall !== null && shortfall.severity >= SURE_WITHOUT_PEAK;
  if (shortfall?.givesOut && !isGreat) return false;
  return Math.min(baseline.length, best.length + (isGreat ? unfinished : 0)) >= valuesNeeded(comparison);
}
