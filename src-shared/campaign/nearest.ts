import { minBy, sumBy } from 'es-toolkit';
import { formatList, formatNumber, inSentence, withUnit } from '../format.ts';
import { allMargins } from '../problem/assess.ts';
import type { Margin } from '../problem/design.ts';
import { designSpace } from '../problem/space.ts';
import { bestOf, mayBreakShapeLimits } from './best.ts';
import { problemInForce } from './lock.ts';
import type { Observation } from './observation.ts';
import type { CampaignState } from './state.ts';

const DIGITS = 3;

function violationOf(state: CampaignState, observation: Observation): number {
  const { outcome } = observation;
  if (outcome.status !== 'infeasible') return 0;
  const margins = mayBreakShapeLimits(state, observation)
    ? brokenLimits(state, observation)
    : outcome.margins;
  return sumBy(margins, ({ slack }) => Math.max(0, -slack));
}

/** While no design meets every limit: the one that misses them by least. */
export function nearestOf(state: CampaignState): Observation | null {
  if (state.best !== null) return null;
  const misses = state.observations
    .map((observation) => ({ observation, by: violationOf(state, observation) }))
    .filter(({ by }) => by > 0);
  return minBy(misses, ({ by }) => by)?.observation ?? null;
}

/** The design to show and to save. */
export function bestOrNearest(state: CampaignState): Observation | null {
  return bestOf(state) ?? nearestOf(state);
}

/** What that design is called. */
export function rankName({ best }: CampaignState): 'Best' | 'Nearest' {
  return best === null ? 'Nearest' : 'Best';
}

export function brokenLimits(state: CampaignState, { design, outcome }: Observation): Margin[] {
  return allMargins(designSpace(problemInForce(state)), design, outcome).filter(({ slack }) => slack < 0);
}

/** A round bound that the value meets. */
export function relaxedBound({ side, value }: Pick<Margin, 'side' | 'value'>): number {
  const place = 10 ** (Math.floor(Math.log10(Math.abs(value) || 1)) + 1 - DIGITS);
  const round = side === 'min' ? Math.floor : Math.ceil;
  return Number((round(Number((value / place).toFixed(6))) * place).toPrecision(DIGITS + 1));
}

/** Such as "#12 comes nearest. For it to count, relax the limit on CLmax from 1.3 to 1.26." */
export function describeNearest(state: CampaignState): string | null {
  const nearest = nearestOf(state);
  if (!nearest) return null;
  const relaxed = brokenLimits(state, nearest).map((margin) => {
    const [from, to] = [margin.bound, relaxedBound(margin)].map((bound) =>
      withUnit(formatNumber(bound), margin.unit),
    );
    return `the limit on ${inSentence(margin.label)} from ${from} to ${to}`;
  });
  return `#${nearest.index + 1} comes nearest. For it to count, relax ${formatList(relaxed)}.`;
}
