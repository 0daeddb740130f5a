import { curveStepAfter, line } from 'd3-shape';
import { bestSoFar } from '../../src-shared/campaign/best.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import type { Frame } from './Chart.tsx';

/** Where the record was broken, and where it stands now. */
export function recordSteps(state: CampaignState): [number, number][] {
  return bestSoFar(state).flatMap((best, place, all): [number, number][] => {
    const { index } = state.observations[place];
    return best?.outcome.objective != null && (best.index === index || place === all.length - 1)
      ? [[index + 1, best.outcome.objective]]
      : [];
  });
}

export function stepPath(steps: [number, number][], { x, y }: Pick<Frame, 'x' | 'y'>): string {
  return line().curve(curveStepAfter)(steps.map(([at, value]) => [x(at), y(value)])) ?? '';
}
