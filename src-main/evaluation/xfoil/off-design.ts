import { range } from 'd3-array';
import { pick } from 'es-toolkit';
import { type FlowCase, isSolved } from '../../../src-shared/flow.ts';
import { tidy } from '../../../src-shared/formats/numbers.ts';
import { PAST_STALL, type Reading } from '../../../src-shared/given-up/check.ts';
import { STALLED_DRAG } from './bracket.ts';
import { FEW_ITERATIONS, solveBriefly } from './brief-solve.ts';
import type { Runner } from './ladder.ts';
import { DEFAULT_PANELS, freestreamOf } from './recipe.ts';
import type { Answer } from './run.ts';
import { runWarm } from './scaled-reynolds.ts';
import {
  firstPeak,
  type LiftCurve,
  PEAK_HOLDS,
  readAt,
  SLOPE,
  slopeBetween,
  stallOf,
} from './sweep/lift-curve.ts';
import { FURTHEST_STALL } from './sweep/plan.ts';
import { ifValid } from './validity.ts';

export interface OffDesignCase extends FlowCase {
  toStall: boolean;
  /** Counts from 0. Each has a panelling of its own. */
  attempt: number;
  /** What earlier attempts gave. */
  earlier: Reading[];
}

/** The first is coarse, as it takes half the time and mostly shows that nothing is lost. The second is XFOIL's own. */
const PANELLINGS = [120, DEFAULT_PANELS, 200, 180];
/** In degrees. */
const TO_STALL = [4, 6, ...range(8, FURTHEST_STALL + PAST_STALL + 1)];
/** From a stall that another panelling found. */
const AROUND_STALL = [-4, -2, -1, -0.5, ...range(0, 1, 0.25), 1, 1.5, ...range(2, 9)];
/** An angle that fails mostly hangs between two places of transition, and the next one goes on from there. */
const MOST_FAILURES_IN_A_ROW = 3;

/** The curve from beyond any gap across which lift has risen, as the angle before it is no peak. */
function pastGaps(curve: LiftCurve): LiftCurve {
  const place = curve.indexOf(firstPeak(curve, 1));
  const [peak, next] = [curve[place], curve[place + 1]];
  const hasRisen = next && next.alpha - peak.alpha > PEAK_HOLDS && next.cl > peak.cl;
  return hasRisen ? pastGaps(curve.slice(place + 1)) : curve;
}

/** Null where the curve begins past its peak, or ends while lift still climbs as if attached. */
function stallIn(whole: LiftCurve): Reading | null {
  const curve = pastGaps(whole);
  const peak = firstPeak(curve, 1);
  const place = curve.indexOf(peak);
  const before = whole[whole.indexOf(peak) - 1];
  if (!before) return null;
  const fall = curve.slice(place + 1).find(({ cl }) => cl < peak.cl);
  if (!fall && slopeBetween(before, peak) >= SLOPE.attached) return null;
  const stall = stallOf(curve);
  const isWhole = fall && curve[place + 1].alpha - peak.alpha <= PAST_STALL;
  const past =
    isWhole && readAt(curve, { given: 'alpha', value: stall.stallAlpha + PAST_STALL }, () => false);
  return { ...stall, ...(past && { stallDrop: tidy(stall.clMax - past.cl, 4) }) };
}

/** One march, which ends once it is past the stall. A sweep would go back for every angle that failed. */
async function curveThrough(
  run: Runner,
  { section, flow }: FlowCase,
  panels: number,
  alphas: number[],
): Promise<LiftCurve> {
  const stream = freestreamOf(flow);
  const curveOf = (answers: Answer[]): LiftCurve =>
    answers.map((answer) => ifValid(answer, stream).point).filter(isSolved);
  const enough = (answers: Answer[]): boolean =>
    (answers.length >= MOST_FAILURES_IN_A_ROW &&
      curveOf(answers.slice(-MOST_FAILURES_IN_A_ROW)).length === 0) ||
    stallIn(curveOf(answers))?.stallDrop !== undefined;
  const steps = alphas.map((value) => ({
    given: 'alpha' as const,
    value,
    warm: true,
    pressure: flow.mach > 0,
  }));
  return curveOf(await runWarm(run, { section, stream, panels, steps, iterations: FEW_ITERATIONS, enough }));
}

/** Long steps at first, and then short ones where an earlier attempt found the stall or gave out. */
function anglesAfter(earlier: Reading[]): number[] {
  const onGrid = (alpha: number): number => Math.round(2 * alpha) / 2;
  const { stallAlpha, lastAlpha } = earlier.at(-1) ?? {};
  if (stallAlpha !== undefined) return AROUND_STALL.map((offset) => onGrid(stallAlpha) + offset);
  if (lastAlpha !== undefined) return range(onGrid(lastAlpha) - 1, FURTHEST_STALL, 0.5);
  return TO_STALL;
}

async function solveStall(run: Runner, offDesign: OffDesignCase, panels: number): Promise<Reading | null> {
  const curve = await curveThrough(run, offDesign, panels, anglesAfter(offDesign.earlier));
  const last = curve.at(-1);
  // Above Mach 0 a curve also ends at a shock, which says nothing of the stall.
  const givesOut = last && offDesign.flow.mach === 0 && curve.every(({ cl }) => cl <= last.cl);
  return stallIn(curve) ?? (givesOut ? { clMax: last.cl, lastAlpha: last.alpha } : null);
}

/** One panelling's reading of a point or a stall, or null if it gives none. */
export async function solveOffDesign(run: Runner, offDesign: OffDesignCase): Promise<Reading | null> {
  const { flow, toStall, attempt, earlier } = offDesign;
  const panels = PANELLINGS[attempt];
  if (toStall) return solveStall(run, offDesign, panels);
  const step = { ...pick(flow, ['given', 'value']), pressure: flow.mach > 0 };
  // Where a cold start has worked once, a lead would only cost time.
  const way = { panels, attempt: attempt - earlier.length };
  const [answer] = await solveBriefly(run, offDesign, [step], way);
  const point = answer && ifValid(answer, freestreamOf(flow)).point;
  if (!point || !isSolved(point)) return null;
  // A lift is met again past the stall, and a cold start may land there.
  return flow.given === 'cl' && point.cd >= STALLED_DRAG ? null : pick(point, ['cl', 'cd']);
}
