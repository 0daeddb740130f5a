import { sumBy, uniq } from 'es-toolkit';
import { needsClaude } from '../../src-shared/campaign/method.ts';
import { type Arm, plannedRuns, type Study } from '../../src-shared/study/study.ts';
import { estimateUsage } from '../advisor/estimate.ts';
import type { StudyStore } from './store.ts';

/** The estimate rests on assumed lengths of replies, so the cap that is offered leaves room above it. */
const CAP_HEADROOM = 1.5;

export interface Progress {
  runs: number;
  finished: number;
  /** Runs in which the model failed. They are tried again when the study resumes. */
  failed: number;
}

interface ArmPlan extends Progress {
  name: string;
  models: string[];
  /** Estimates for the work that is left. */
  calls: number;
  cost: number;
}

export interface Plan extends Progress {
  arms: ArmPlan[];
  calls: number;
  cost: number;
  /** In US dollars: the most to spend in the next sitting, unless the user names another sum. */
  spendingCap: number;
}

function armProgress(store: StudyStore, arm: Arm): Progress {
  const { finished, failed } = store.count(arm.recipe, arm.seeds, arm.reruns);
  const failedStarts = arm.startsRecipe ? store.count(arm.startsRecipe, arm.seeds, 1).failed : 0;
  return { runs: plannedRuns(arm), finished, failed: failed + failedStarts * arm.reruns };
}

function total(parts: Progress[]): Progress {
  const over = (name: keyof Progress): number => sumBy(parts, (part) => part[name]);
  return { runs: over('runs'), finished: over('finished'), failed: over('failed') };
}

export function progressOf(store: StudyStore, { arms }: Study): Progress {
  return total(arms.map((arm) => armProgress(store, arm)));
}

/** What is done, and what the rest is likely to take. Starts that several arms share are charged to the first. */
export function planOf(store: StudyStore, study: Study): Plan {
  const charged = new Map<string, Set<number>>();
  const startsLeft = ({ startsRecipe, seeds }: Arm): number => {
    if (!startsRecipe) return 0;
    const before = charged.get(startsRecipe) ?? new Set();
    const own = seeds.filter((seed) => !before.has(seed));
    charged.set(startsRecipe, new Set([...before, ...own]));
    return own.length - store.count(startsRecipe, own, 1).finished;
  };
  const arms = study.arms.map((arm): ArmPlan => {
    const { name, method } = arm;
    const progress = armProgress(store, arm);
    const models = uniq([method.startModel ?? [], method.model ?? []].flat());
    if (!needsClaude(method)) return { ...progress, name, models, calls: 0, cost: 0 };
    const ofStarts = estimateUsage(study.problem, { ...method, strategy: 'gp-only' });
    const ofRun = estimateUsage(study.problem, { ...method, init: 'random' });
    const [sets, runs] = [startsLeft(arm), progress.runs - progress.finished];
    const [calls, cost] = (['calls', 'cost'] as const).map(
      (each) => sets * ofStarts[each] + runs * ofRun[each],
    );
    return { ...progress, name, models, calls, cost };
  });
  const cost = sumBy(arms, (arm) => arm.cost);
  const spendingCap = study.spendingCap ?? Math.ceil(CAP_HEADROOM * cost);
  return { ...total(arms), arms, calls: sumBy(arms, ({ calls }) => calls), cost, spendingCap };
}

export function withoutClaude(study: Study): Study {
  return { ...study, arms: study.arms.filter(({ method }) => !needsClaude(method)) };
}
