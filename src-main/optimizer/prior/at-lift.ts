import { clamp } from 'es-toolkit';
import type { Prediction } from '../../../src-shared/measures/prediction.ts';
import type { AtAngle } from './at-angle.ts';
import { type Case, compressibility } from './features.ts';
import { RADIANS_PER_DEGREE } from './outer-flow.ts';

/** The share of the inviscid lift that a viscous flow usually keeps. */
const VISCOUS_SHARE = 0.94;
/** A straight line through two passes errs in proportion to the product of their misses in lift. */
const TOLERANCE = 4e-5;
const MOST_PASSES = 8;
const LONGEST_STEP = 3;
const STEEPEST_START = 14;
/** In degrees. Beyond this, XFOIL seldom converges and the network has seen little. */
const STEEPEST = 19;
/** Drag climbs steeply into the stall, so that a search is led back to lifts that can be reached. */
const LOG_CD_PER_MISSED_LIFT = 4;
/** About the error of the predicted greatest lift. */
const STALL_DOUBT = 0.07;
/** In lift. Within this of a sample, a pass of a sweep is near enough to interpolate from. */
const NEAR_MISS = 0.03;

type LiftCase = Omit<Case, 'alpha'> & { cl: number };

function usualSlopeOf({ flow, condition }: LiftCase): number {
  return VISCOUS_SHARE * compressibility(condition.mach) * flow.liftSlope * RADIANS_PER_DEGREE;
}

/**
 * A band's lifts at one pass each: the last two passes aim the next, and the line through them takes up its miss.
 * Where the curve bends too much for that, as at the stall, the lift is searched for on its own.
 */
export function alongLifts(evaluate: AtAngle, lifts: LiftCase[]): Prediction[] {
  let slope = usualSlopeOf(lifts[0]);
  const leastSlope = 0.1 * slope;
  let last = atLift(evaluate, lifts[0]);
  const samples = [last];
  for (const lift of lifts.slice(1)) {
    const { flow, condition, re, cl } = lift;
    const alpha = clamp(last.alpha + (cl - last.cl) / slope, -STEEPEST, STEEPEST);
    const next = evaluate({ flow, condition, re, alpha });
    const measured = (next.cl - last.cl) / (alpha - last.alpha);
    const isNear = Math.abs(cl - next.cl) < NEAR_MISS && measured > leastSlope;
    samples.push(isNear ? reached(last, next, cl, measured) : atLift(evaluate, lift));
    if (isNear) slope = measured;
    last = isNear ? next : samples[samples.length - 1];
  }
  return samples;
}

/** Finds the angle that gives a lift by the secant method, on the branch below the stall. */
export function atLift(evaluate: AtAngle, lift: LiftCase): Prediction {
  const { flow, condition, re, cl } = lift;
  const usualSlope = usualSlopeOf(lift);
  const start = flow.zeroLiftAngle / RADIANS_PER_DEGREE + cl / usualSlope;
  let last = evaluate({
    flow,
    condition,
    re,
    alpha: clamp(start, -STEEPEST_START, STEEPEST_START),
  });
  let nearest = last;
  let slope = usualSlope;
  for (let pass = 1; pass < MOST_PASSES; pass++) {
    const wanted = (cl - last.cl) / slope;
    // A step of no length would leave the slope unknown.
    const step = (wanted < 0 ? -1 : 1) * clamp(Math.abs(wanted), 1e-4, LONGEST_STEP);
    if (Math.abs(last.alpha + step) > STEEPEST) break;
    const next = evaluate({ flow, condition, re, alpha: last.alpha + step });
    const measured = (next.cl - last.cl) / step;
    slope = Math.max(0.1 * usualSlope, measured);
    if (Math.abs((cl - next.cl) * (cl - last.cl)) < TOLERANCE && measured === slope)
      return reached(last, next, cl, slope);
    if (Math.abs(cl - next.cl) < Math.abs(cl - nearest.cl)) nearest = next;
    last = next;
  }
  return missed(nearest, cl, 0.1 * usualSlope);
}

function reached(last: Prediction, next: Prediction, cl: number, slope: number): Prediction {
  const share = (cl - next.cl) / (next.cl - last.cl);
  return {
    ...next,
    alpha: next.alpha + share * (next.alpha - last.alpha),
    cl,
    logCd: next.logCd + share * (next.logCd - last.logCd),
    cm: next.cm + share * (next.cm - last.cm),
    spread: {
      alpha: next.spread.cl / slope,
      cl: 0,
      logCd: Math.hypot(
        next.spread.logCd,
        (next.spread.cl * (next.logCd - last.logCd)) / (next.cl - last.cl),
      ),
      cm: next.spread.cm,
    },
  };
}

function missed(nearest: Prediction, cl: number, slope: number): Prediction {
  const miss = Math.abs(cl - nearest.cl);
  const doubt = Math.hypot(miss, nearest.spread.cl);
  return {
    ...nearest,
    logCd: nearest.logCd + LOG_CD_PER_MISSED_LIFT * Math.min(miss, 1),
    spread: {
      alpha: doubt / slope,
      cl: 0,
      logCd: Math.hypot(nearest.spread.logCd, LOG_CD_PER_MISSED_LIFT * doubt),
      cm: nearest.spread.cm,
    },
    convergence: nearest.convergence * Math.exp(-miss / STALL_DOUBT),
  };
}
