import { compact, sumBy, uniq } from 'es-toolkit';
import {
  type AdvisorChange,
  type Method,
  needsClaude,
  usesAdvisor,
} from '../../src-shared/campaign/method.ts';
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

/** The advisor and the models are those of the work that is left. Each is absent where it has no part. */
interface ArmPlan extends Progress, AdvisorChange {
  name: string;
  models: string[];
  /** In US dollars, with runs that have not ended. */
  spent: number;
  /** Estimates for the work that is left. */
  calls: number;
  cost: number;
}

export interface Plan extends Progress {
  arms: ArmPlan[];
  calls: number;
  cost: number;
  /** In US dollars: the most to spend in the next execution, unless the user names another sum. */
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

type Account = Pick<ArmPlan, 'spent' | 'calls' | 'cost'>;

/** What the runs, or the sets of starts, under one recipe have cost, and what their rest is likely to. */
function accountOf(
  store: StudyStore,
  { problem }: Study,
  { recipe, seeds, reruns, method }: Pick<Arm, 'recipe' | 'seeds' | 'reruns' | 'method'>,
): Account {
  const spending = store.spending(recipe, seeds, reruns);
  const spent = sumBy(spending, ({ cost }) => cost);
  const each = needsClaude(method) ? estimateUsage(problem, method) : null;
  if (!each?.calls) return { spent, calls: 0, cost: 0 };
  const left = seeds.length * reruns - store.count(recipe, seeds, reruns).finished;
  // Work that has not ended keeps one call, as it may outrun the estimate.
  const paid = sumBy(spending, ({ replies, isFinished }) =>
    isFinished ? 0 : Math.min(replies, each.calls - 1),
  );
  const calls = left * each.calls - paid;
  return { spent, calls, cost: (calls * each.cost) / each.calls };
}

/** What is done, and what the rest is likely to take. Work that several arms share is charged to the first. */
export function planOf(store: StudyStore, study: Study): Plan {
  const charged = new Map<string, Set<number>>();
  const charge = (recipe: string, seeds: number[], reruns: number, method: Method): Account => {
    const work = `${recipe} ${reruns}`;
    const before = charged.get(work) ?? new Set();
    const own = seeds.filter((seed) => !before.has(seed));
    charged.set(work, new Set([...before, ...own]));
    return accountOf(store, study, { recipe, seeds: own, reruns, method });
  };
  const arms = study.arms.map((arm): ArmPlan => {
    const { name, method, recipe, startsRecipe, seeds, reruns } = arm;
    const { model, startModel } = method;
    const accounts = [
      charge(recipe, seeds, reruns, { ...method, init: 'random' }),
      ...(startsRecipe ? [charge(startsRecipe, seeds, 1, { ...method, strategy: 'gp-only' })] : []),
    ];
    const over = (part: keyof Account): number => sumBy(accounts, (account) => account[part]);
    return {
      ...armProgress(store, arm),
      name,
      advisor: usesAdvisor(method) ? method.advisor : undefined,
      model,
      startModel,
      models: uniq(compact([startModel, model])),
      spent: over('spent'),
      calls: over('calls'),
      cost: over('cost'),
    };
  });
  const cost = sumBy(arms, (arm) => arm.cost);
  const spendingCap = study.spendingCap ?? Math.ceil(CAP_HEADROOM * cost);
  return { ...total(arms), arms, calls: sumBy(arms, ({ calls }) => calls), cost, spendingCap };
}

export function withoutClaude(study: Study): Study {
  return { ...study, arms: study.arms.filter(({ method }) => !needsClaude(method)) };
}
