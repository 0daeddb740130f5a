import { isEqual } from 'es-toolkit';
import { isWithdrawn, observationAt } from '../../src-shared/campaign/designs.ts';
import { underBrief } from '../../src-shared/campaign/fold/brief.ts';
import { briefOf, type CampaignState } from '../../src-shared/campaign/state.ts';
import { limitLines } from '../../src-shared/problem/brief-lines.ts';
import { problemFaults } from '../../src-shared/problem/check.ts';
import { describeChange } from '../../src-shared/problem/describe-change.ts';
import { perProblem } from '../../src-shared/problem/per-problem.ts';
import { type Problem, problemSchema } from '../../src-shared/problem/schema.ts';
import type { LimitPlace } from '../../src-shared/problem/with-limit.ts';
import type { Campaign, CampaignStore } from './store.ts';

/** The brief as the expert is changing it. A number that cannot be read is NaN. */
export interface BriefDraft {
  /** The `seq` of the brief that it changes. */
  from: number;
  problem: Problem;
  /** The limits in view, of which some may be blank. */
  places: LimitPlace[];
}

const unchanged = perProblem((problem) => limitLines(problem).map(({ place }) => place));

function openDraft({ briefDraft, live, cursor }: Campaign): BriefDraft | null {
  return cursor === null && briefDraft?.from === live.briefs.at(-1)?.seq ? briefDraft : null;
}

export function briefShown(campaign: Campaign): Problem {
  return openDraft(campaign)?.problem ?? briefOf(campaign.shown);
}

export function limitsShown(campaign: Campaign): LimitPlace[] {
  return openDraft(campaign)?.places ?? unchanged(briefOf(campaign.shown));
}

/** Why a drafted brief cannot be applied; null when it can. */
export const briefFault = perProblem((problem): string | null => {
  if (!problemSchema.safeParse(problem).success) return 'A value is missing, or outside what it can be.';
  return problemFaults(problem).at(0)?.message ?? null;
});

const comparedWith = perProblem(() => new WeakMap<Problem, boolean>());

/** The changed brief that is not applied yet, sound or not. Null where nothing differs. */
export function draftBrief(campaign: Campaign): Problem | null {
  const problem = openDraft(campaign)?.problem;
  if (!problem) return null;
  const stated = briefOf(campaign.live);
  const differs = comparedWith(stated).get(problem) ?? describeChange(stated, problem).length > 0;
  comparedWith(stated).set(problem, differs);
  return differs ? problem : null;
}

const judgedUnder = perProblem(() => new WeakMap<CampaignState, CampaignState>());

/** The campaign under the drafted brief; null without a sound one. */
export function draftedState(campaign: Campaign): CampaignState | null {
  const problem = draftBrief(campaign);
  if (!problem || briefFault(problem)) return null;
  const state = judgedUnder(problem).get(campaign.live) ?? underBrief(campaign.live, problem);
  judgedUnder(problem).set(campaign.live, state);
  return state;
}

/** The drafted brief, if the results at hand can rank options under it. */
export function previewedBrief(campaign: Campaign): Problem | undefined {
  const state = draftedState(campaign);
  const isReady = state?.observations.every(
    (each) =>
      each.outcome.status !== 'incomplete' ||
      isWithdrawn(each) ||
      observationAt(campaign.live, each.index)?.lacks,
  );
  return (isReady && draftBrief(campaign)) || undefined;
}

/** `place` is a limit to keep in view, in the stead of `replaced` if that is given. */
export function draftChange(
  store: CampaignStore,
  problem: Problem,
  place?: LimitPlace,
  replaced = place,
): void {
  const campaign = store.getState();
  const shown = limitsShown(campaign);
  const at = shown.findIndex((each) => isEqual(each, replaced));
  const places = place ? shown.toSpliced(at < 0 ? shown.length : at, 1, place) : shown;
  store.setState({ briefDraft: { from: campaign.live.briefs.at(-1)?.seq ?? 1, problem, places } });
}
