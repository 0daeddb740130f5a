import { isEqual, isUndefined, omitBy, pick } from 'es-toolkit';
import {
  type AdvisorChange,
  isAdvisedByClaude,
  type Method,
  usesAdvisor,
} from '../../src-shared/campaign/method.ts';
import { UserError } from '../../src-shared/errors.ts';
import { matchName } from '../../src-shared/formats/typed-values.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { type Arm, mainModel, type Study } from '../../src-shared/study/study.ts';
import { digestOf, problemDigestOf, recipesOf } from './arms.ts';
import type { StudyStore } from './store.ts';

export interface StudyChange extends AdvisorChange {
  /** By name. Unless given, the change is for every method, but a model that one names in its file stays. */
  methods?: string[];
}

/** The study as read from its file, with each method that the folder has begun as it now stands there. */
export function continued(store: StudyStore, study: Study): Study {
  const arms = study.arms.map((arm) => {
    const kept = store.armFrom(arm);
    return kept && store.hasWork(kept) ? kept : arm;
  });
  return { ...study, arms };
}

/** The problem of the folder's study, once any of its work is finished or paid for. */
export function begunProblem(store: StudyStore): Problem | undefined {
  const study = store.study();
  return study?.arms.some((arm) => store.hasWork(arm)) ? study.problem : undefined;
}

function chosenNames({ arms }: Study, typed: string[]): string[] {
  const names = arms.map(({ name }) => name);
  return typed.map((name) => {
    const match = matchName(name, names);
    if (match) return match;
    throw new UserError(`No method is named "${name}". The methods are ${names.join('; ')}.`);
  });
}

function changedMethod(
  arm: Arm,
  change: AdvisorChange,
  pinned: Arm['ownModels'],
  defaultModel: string,
): Method {
  const { model: _model, ...method } = arm.method;
  if (usesAdvisor(method)) method.advisor = change.advisor ?? method.advisor;
  const before = mainModel(arm.method);
  const model = (pinned?.model ? undefined : change.model) ?? before ?? arm.ownModels?.model ?? defaultModel;
  if (method.startModel && !pinned?.startModel) {
    method.startModel = change.startModel ?? (method.startModel === before ? model : method.startModel);
  }
  return isAdvisedByClaude(method) ? { ...method, model } : method;
}

/** The study under other advisors or models. It is fit for estimates; to run it, pass it to `saveChanged`. */
export function withChange(
  store: StudyStore,
  study: Study,
  { methods, ...change }: StudyChange,
  defaultModel: string,
): Study {
  const names = methods && chosenNames(study, methods);
  const problemDigest = problemDigestOf(study);
  const arms = study.arms.map((arm) => {
    if (names && !names.includes(arm.name)) return arm;
    const method = changedMethod(arm, change, names ? undefined : arm.ownModels, defaultModel);
    if (isEqual(method, arm.method)) return arm;
    return { ...arm, method, ...(!store.hasWork(arm) && recipesOf(problemDigest, method)) };
  });
  return { ...study, arms };
}

/**
 * A method that has begun takes its work along to a recipe of its own, so that its finished runs are
 * kept, yet never pass for those of a method that had the new advisor or model from the start.
 */
function refiled(store: StudyStore, before: Arm, after: Arm): Arm {
  const { name, method } = after;
  if (after.recipe !== before.recipe || isEqual(method, before.method)) return after;

  const change = omitBy(pick(method, ['advisor', 'model', 'startModel']), isUndefined);
  const carry = (from: string, ...reasons: unknown[]): string => {
    const to = digestOf([from, ...reasons]);
    for (const key of store.carry(from, to)) store.log(key).append({ type: 'method-changed', change });
    return to;
  };
  const { recipe, startsRecipe } = before;
  const keepsStarts = !startsRecipe || method.startModel === before.method.startModel;
  return {
    ...after,
    recipe: carry(recipe, name, change),
    startsRecipe: keepsStarts ? startsRecipe : carry(startsRecipe, method.startModel),
  };
}

/** Saves the outcome of `withChange` as the folder's study, and returns it. Hold the folder's lease. */
export function saveChanged(store: StudyStore, before: Study, after: Study): Study {
  const study = { ...after };
  store.transaction(() => {
    study.arms = after.arms.map((arm, place) => refiled(store, before.arms[place], arm));
    store.saveStudy(study);
  });
  return study;
}
