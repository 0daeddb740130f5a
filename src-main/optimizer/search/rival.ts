import { greatest } from 'd3-array';
import type { Random } from '../../../src-shared/random.ts';
import type { Acquisition } from '../acquisition.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import { TUNING } from '../tuning.ts';
import { farFrom } from './optima.ts';
import { leadOf } from './trust-ball.ts';

/**
 * A second place to climb from, since a job can have several kinds of answer and a climb keeps to one: a design of
 * another kind that only just broke a limit and was better for it, or now and then a random one.
 */
export function rivalOf(
  { data, sign }: Acquisition,
  centre: DesignVector,
  random: Random,
): DesignVector | null {
  const { known, solved, tried, best } = data;
  const { missPrice, rival } = TUNING.climb;
  const own = solved.find(({ x }) => x === centre);
  if (!own) return null;
  // What was best under another brief may be of the wrong kind for this one.
  if (
    known.firstUnderBrief > 0 &&
    tried.every(({ observation }) => observation.index < known.firstUnderBrief)
  )
    return centre;
  if (best && tried.length % rival.period === rival.period - 1) return farFrom(data, centre, random);
  const others = solved.filter(({ x }) => squaredDistance(x, centre) > rival.apart ** 2);
  const leader = greatest([own, ...others], (row) => leadOf(sign, row, own, missPrice));
  return leader && leader !== own ? leader.x : null;
}
