import { range } from 'd3-array';
import type { Station } from './lift-curve.ts';
import { BEFORE_STALL, FURTHEST_STALL, type Goals, seeksStall, stallStep } from './plan.ts';

/** In degrees, before a stall that another panelling has found. */
const RUN_UP = 1;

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
