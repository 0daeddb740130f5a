/** How a campaign picks its designs. Code asks a strategy for these, and never compares its name. */
export interface Strategy {
  label: string;
  hint: string;
  /** `composite` models each output, on the prior if that is on. `plain` models the objective itself. */
  model: 'composite' | 'plain';
  /**
   * `plain` is the paper's: random starts, and the highest EI of a whole grid. `local` spreads its starts,
   * climbs within a trust region, and ignores gains that the solver cannot resolve.
   */
  search: 'local' | 'plain';
  /** Whether the advisor's share of the blend is earned by its record, or fixed by the method. */
  advice: 'earned' | 'fixed' | 'none';
  /** The share of a shortlist that is drawn at random from the advisor's region. */
  regionShare(iteration: number, period: number): number;
}

const PLAIN = { model: 'plain', search: 'plain', advice: 'fixed', regionShare: () => 0 } as const;

export const STRATEGIES = {
  auto: {
    label: 'Automatic',
    hint: 'Trusts advice as far as it has proved right.',
    model: 'composite',
    search: 'local',
    advice: 'earned',
    regionShare: () => 0,
  },
  'gp-only': {
    ...PLAIN,
    label: 'GP only',
    hint: 'Plain Bayesian optimization, with no advisor.',
    advice: 'none',
  },
  'gp-led': {
    ...PLAIN,
    label: 'GP-led',
    hint: 'The surrogate makes the shortlist; the advisor helps to rank it.',
  },
  'llm-led': {
    ...PLAIN,
    label: 'LLM-led',
    hint: "Half of the shortlist comes from the advisor's region.",
    regionShare: () => 0.5,
  },
  cycle: {
    ...PLAIN,
    label: 'Cycle-k',
    hint: 'As LLM-led, but every k-th shortlist comes wholly from the region.',
    regionShare: (iteration, period) => (iteration % period === 0 ? 1 : 0.5),
  },
} satisfies Record<string, Strategy>;
export type StrategyKind = keyof typeof STRATEGIES;

const CYCLE = 'cycle-';

/** The period is as it was typed, and null for a strategy that has none. */
export function parseStrategy(name: string): { kind: StrategyKind; period: string | null } {
  return name.startsWith(CYCLE)
    ? { kind: 'cycle', period: name.slice(CYCLE.length) }
    : { kind: name as StrategyKind, period: null };
}

export function strategyName(kind: StrategyKind, period: number | string = 3): string {
  return kind === 'cycle' ? `${CYCLE}${period}` : kind;
}

export function strategyOf({ strategy }: { strategy: string }): Strategy {
  return STRATEGIES[parseStrategy(strategy).kind];
}

/** How many of a shortlist's places go to draws from the advisor's region. */
export function regionPlaces(method: { strategy: string }, iteration: number, size: number): number {
  const period = Number(parseStrategy(method.strategy).period);
  return Math.floor(size * strategyOf(method).regionShare(iteration, period));
}
