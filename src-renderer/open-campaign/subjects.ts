import type { Subject } from '../../src-shared/campaign/events.ts';
import { bestOrNearest } from '../../src-shared/campaign/nearest.ts';
import type { Condition } from '../../src-shared/flow.ts';
import { formatFixed, formatNumber, formatReynolds } from '../../src-shared/format.ts';
import { useCampaign } from './store.ts';

/** The design in focus: the one picked out, else the best or the nearest, the latest or the baseline. */
export function useSubject(): Subject | null {
  return useCampaign(
    ({ selected, shown }) =>
      selected ??
      bestOrNearest(shown)?.index ??
      shown.observations.at(-1)?.index ??
      (shown.problem.shape.baseline ? 'baseline' : (shown.pending[0]?.index ?? null)),
  );
}

/** What every point of one polar shares: "Re 4e5, Ncrit 9, flap 2.5°". */
export function describeFlow({ re, reScaling, ncrit, mach, tripTop, tripBottom, flap }: Condition): string {
  return [
    `${reScaling === 'fixed' ? 'Re' : 'Re √CL'} ${formatReynolds(re)}`,
    `Ncrit ${ncrit}`,
    mach > 0 && `Mach ${mach}`,
    tripTop < 1 && `upper trip ${formatNumber(100 * tripTop)} % c`,
    tripBottom < 1 && `lower trip ${formatNumber(100 * tripBottom)} % c`,
    flap && `flap ${formatFixed(flap.angle, 1)}°`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function describeGiven({ given, value, alphaOf }: Condition): string {
  if (alphaOf) return `the angle that ${describeGiven(alphaOf)} takes`;
  return given === 'cl' ? `CL ${formatNumber(value)}` : `α ${formatNumber(value)}°`;
}
