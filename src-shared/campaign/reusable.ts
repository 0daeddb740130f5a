import type { KnownResult } from './events.ts';
import type { CampaignState } from './state.ts';

/**
 * The results that another campaign can take at no cost, from design `first` on, with those that came
 * ahead of their turn. A timeout says more of the machine than of the design, so it is left behind.
 */
export function reusableResults(
  { observations, pending }: Pick<CampaignState, 'observations' | 'pending'>,
  first = 0,
): KnownResult[] {
  const early = pending.map(({ design, known }) => ({ design, evaluation: known }));
  return [...observations, ...early]
    .slice(first)
    .flatMap(({ design, evaluation }) =>
      evaluation?.points.every(({ status }) => status !== 'timeout')
        ? { design, evaluation: { ...evaluation, solverRuns: 0 } }
        : [],
    );
}
