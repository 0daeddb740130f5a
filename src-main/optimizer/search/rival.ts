import type { Knowledge } from '../../../src-shared/campaign/observation.ts';
import type { Random } from '../../../src-shared/random.ts';
import type { Acquisition } from '../acquisition.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import { TUNING } from '../tuning.ts';
import { farFrom } from './optima.ts';
import { leadOf } from './trust-ball.ts';

/** Whether a design that is due a far start has gone by since the last search. A batch or a test may step over it. */
export function isFarStartDue({ observations, method }: Pick<Knowledge, 'observations' | 'method'>): boolean {
  const { first, period } = TUNING.climb.rival;
  const searched = observations.findLast(({ chosenBy }) => chosenBy !== 'test')?.iteration ?? 0;
  const tests = observations.filter(
    ({ chosenBy, iteration }) => chosenBy === 'test' && iteration >= searched,
  );
  const past = observations.length - first;
  return past >= 0 && past % period < method.batchSize + tests.length;
}

/**
 * A second place to climb from, since a job can have several kinds of answer and a climb keeps to one: a design of
 * another kind that only just broke a limit and was better for it, or now and then a random one.
 */
export function rivalOf(
  { data, sign }: Acquisition,
  centre: DesignVector,
  random: Random,
): DesignVector | null {
  const { known, solved, tried } = data;
  const { missPrice, rival } = TUNING.climb;
  // What was best under another brief may be of the wrong kind for this one.
  if (
    known.firstUnderBrief > 0 &&
    tried.every(({ observation }) => observation.index < known.firstUnderBrief)
  )
    return centre;
  const [own, latest] = [solved.find(({ x }) => x === centre), solved.at(-1)];
  if (!own || !latest) return null;
  if (isFarStartDue(known)) return farFrom(data, centre, random);
  const isFar = squaredDistance(latest.x, centre) > rival.apart ** 2;
  return isFar && !latest.isUnchecked && leadOf(sign, latest, own, missPrice) > 0 ? latest.x : null;
}
