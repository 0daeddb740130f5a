import { reusable } from '../evaluation.ts';
import { allChosen } from './designs.ts';
import type { KnownResult } from './events.ts';
import type { CampaignState } from './state.ts';

/**
 * The results that another campaign can take at no cost, with those that do not count yet. A timeout
 * says more of the machine than of the design, so it is left behind.
 */
export function reusableResults(
  state: Pick<CampaignState, 'observations' | 'pending'>,
  wanted: (index: number) => boolean = () => true,
): KnownResult[] {
  return allChosen(state).flatMap(({ index, design, ...held }) => {
    const evaluation = 'evaluation' in held ? held.evaluation : held.known;
    return wanted(index) && evaluation?.points.every(({ status }) => status !== 'timeout')
      ? { design, evaluation: reusable(evaluation) }
      : [];
  });
}
