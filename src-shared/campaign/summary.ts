import type { Point } from '../airfoil/section.ts';
import type { Design } from '../problem/design.ts';
import { describeObjective } from '../problem/objective.ts';
import { designSpace } from '../problem/space.ts';
import { bestOf } from './best.ts';
import { plannedDesigns, restingStatus, type Status } from './progress.ts';
import type { CampaignState } from './state.ts';

/** A row of the campaign list, stored with each event so that listing folds no log. */
export interface CampaignSummary {
  campaign: string;
  name: string;
  status: Status;
  evaluations: number;
  planned: number;
  strategy: string;
  advisor: 'builtin' | 'claude';
  objectiveSymbol: string;
  best: { design: Design; label: string; objective: number } | null;
  /** A coarse outline of the best design, or of the baseline. */
  thumbnail: Point[];
  cost: number;
  parent: string | null;
  updatedAt: string;
}

const THUMBNAIL_POINTS = 48;

function thinned(section: readonly Point[]): Point[] {
  const stride = Math.ceil(section.length / THUMBNAIL_POINTS);
  return section
    .filter((_, index) => index % stride === 0 || index === section.length - 1)
    .map(([x, y]) => [Number(x.toFixed(3)), Number(y.toFixed(4))]);
}

export function summarize(campaign: string, state: CampaignState): CampaignSummary {
  const space = designSpace(state.problem);
  const best = bestOf(state);
  const objective = best?.outcome.objective ?? null;
  return {
    campaign,
    name: state.name,
    status: restingStatus(state),
    evaluations: state.observations.length,
    planned: plannedDesigns(state),
    strategy: state.method.strategy,
    advisor: state.method.advisor,
    objectiveSymbol: describeObjective(state.problem).symbol,
    best:
      best && objective !== null ? { design: best.design, label: space.label(best.design), objective } : null,
    thumbnail: thinned(best ? space.section(best.design) : (space.baseline?.section ?? [])),
    cost: state.usage.cost,
    parent: state.parent?.campaign ?? null,
    updatedAt: state.updatedAt,
  };
}
