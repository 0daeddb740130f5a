import type { Acquisition, Scored } from './acquisition.ts';
import { TUNING } from './tuning.ts';

/**
 * Whether further designs are unlikely to gain: the latest ones brought next to nothing, and the model expects no
 * more of its best candidate. Either alone can mislead, the one by bad luck and the other by a model too sure of itself.
 */
export function isSpent({ data, sign }: Acquisition, leader: Scored | undefined): boolean {
  const { designs, gain, promise } = TUNING.spent;
  const { best, known } = data;
  if (!best || !leader) return false;
  const scale = Math.abs(best.objective);
  const latest = known.observations.filter(({ chosenBy }) => chosenBy === 'optimizer').at(-designs);
  const wasNearlyAsGood = known.observations.some(
    ({ index, outcome }) =>
      latest &&
      index < latest.index &&
      outcome.status === 'feasible' &&
      sign * (best.objective - outcome.objective) < gain * scale,
  );
  return wasNearlyAsGood && Math.exp(leader.logImprovement) < promise * scale;
}
