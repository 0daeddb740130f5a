import { greatest } from 'd3-array';
import { gaussian, type Random } from '../../../src-shared/random.ts';
import type { Acquisition } from '../acquisition.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import type { Solved } from '../model/training-data.ts';
import { TUNING } from '../tuning.ts';

/**
 * A second place to climb from, since a job can have several kinds of answer and a climb keeps to one: a design of
 * another kind that only just broke a limit and was better for it, or now and then a random one.
 */
export function rivalOf({ data, sign, incumbent }: Acquisition, random: Random): DesignVector | null {
  const { known, space, solved, focus } = data;
  const { missPrice, rival } = TUNING.climb;
  if (solved.length === 0) return null;
  if (known.iteration % rival.period === 0) {
    const draws = focus.unit.map(() => TUNING.starts.solves.scatter * gaussian(random));
    return space.repaired(space.shaken(focus, draws));
  }
  const standing = ({ objective, miss }: Solved): number =>
    (sign * objective) / Math.abs(incumbent) - missPrice * miss;
  const others = solved.filter(({ x }) => x === focus || squaredDistance(x, focus) > rival.apart ** 2);
  const leader = greatest(others, standing)?.x ?? focus;
  return leader === focus ? null : leader;
}
