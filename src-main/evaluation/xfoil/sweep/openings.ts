import { range } from 'd3-array';
import { meanBy } from 'es-toolkit';
import type { FlowCase } from '../../../../src-shared/flow.ts';
import type { Station } from './lift-curve.ts';
import { BEFORE_STALL, FURTHEST_STALL, type Goals, HALF_STEP, seeksStall, stallStep } from './plan.ts';

/** In degrees, before a stall that another panelling has found. */
const RUN_UP = 1;
/** With less of both, a bubble at the nose bursts within a degree or two of the first angle. */
const BURSTS_EARLY = { re: 5e5, meanHeight: 0.001 };

/**
 * A band's own stations, from its middle outwards in two halves. An end that is out of reach then
 * comes last, and spoils no other.
 */
export function bandOpenings(band: Station[]): Station[][] {
  const middle = Math.floor(band.length / 2);
  return [band.slice(middle), band.slice(0, middle).toReversed()].filter((half) => half.length > 0);
}

/** The angles of a march over the stall, which ends once lift has peaked. None, where it is not wanted. */
export function stallOpening(goals: Goals): number[] {
  if (!seeksStall(goals)) return [];
  const step = stallStep(goals);
  const start = !goals.earlier ? BEFORE_STALL : step * Math.floor((goals.earlier.stallAlpha - RUN_UP) / step);
  return range(start, FURTHEST_STALL + step, step);
}

/** The same march for warm steps. Across a bubble that bursts early, one of a whole degree fails. */
export function warmOpening({ section, flow }: FlowCase, angles: number[]): number[] {
  const burstsEarly = flow.re < BURSTS_EARLY.re && meanBy(section, ([, y]) => y) < BURSTS_EARLY.meanHeight;
  return burstsEarly ? range(angles[0], FURTHEST_STALL + HALF_STEP, HALF_STEP) : angles;
}
