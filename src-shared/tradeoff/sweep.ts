import { z } from 'zod';
import type { CampaignState } from '../campaign/state.ts';
import { tidy } from '../formats/numbers.ts';
import { stepOf } from '../prices/easings.ts';
import { limitAt } from '../problem/brief-lines.ts';
import { intervalAt, LIMIT_SIDES, limitPlaceSchema, OUTWARDS } from '../problem/limit-place.ts';
import type { Reference } from '../problem/objective.ts';
import type { Problem } from '../problem/schema.ts';
import { withLimit } from '../problem/with-limit.ts';

export const MOST_LEVELS = 25;

/** One side of a limit, and the levels that a trade-off curve sets it to: ascending, and as a file writes them. */
export const sweepSchema = limitPlaceSchema.extend({
  side: z.enum(LIMIT_SIDES),
  levels: z.array(z.number()).min(2).max(MOST_LEVELS),
});
export type Sweep = z.infer<typeof sweepSchema>;

/** The latest sweep that was asked for. Its results are among the campaign's `reusable` ones. */
export interface Tradeoff {
  sweep: Sweep;
  /** The event that asked for it, or that has since changed the brief. Any earlier trace is overtaken. */
  seq: number;
  /** The keys of the designs that were solved for each level under this brief, in order. */
  tries: { level: number; key: string }[];
  /** The campaign's `basisOf` when the last level was done; null until then. */
  traced: unknown[] | null;
}

export type Traded = CampaignState & { tradeoff: Tradeoff };

export function hasTradeoff(state: CampaignState): state is Traded {
  return state.tradeoff !== null;
}

/** The problem with the swept side at a level. The other side stands, unless it would leave too little room. */
export function problemAt(problem: Problem, baseline: Reference, sweep: Sweep, level: number): Problem {
  const { measure, point, x, side } = sweep;
  const other = side === 'min' ? 'max' : 'min';
  const line = limitAt(problem, sweep);
  const interval = intervalAt(problem, sweep, baseline);
  const width = (interval.max ?? Number.POSITIVE_INFINITY) - (interval.min ?? Number.NEGATIVE_INFINITY);
  const nearest = tidy(level + OUTWARDS[other] * Math.min(width, stepOf(line.measure, level)));
  const isInTheWay = OUTWARDS[other] * (nearest - (interval[other] ?? nearest)) > 0;
  return withLimit(problem, {
    measure,
    point,
    x,
    [side]: level,
    [other]: isInTheWay ? nearest : line.limit[other],
  });
}
