import { createHash } from 'node:crypto';
import { omit, pick } from 'es-toolkit';
import { isAdvisedByClaude, isTopology, type Method, usesPrior } from '../../src-shared/campaign/method.ts';
import { strategyOf } from '../../src-shared/campaign/strategy.ts';
import type { ArmSettings } from '../../src-shared/study/schema.ts';
import { type Arm, FIRST_RELEASE, type Study } from '../../src-shared/study/study.ts';

// The first release put its versions in these digests. They stay there, so that no update makes a study pay again.

export function digestOf(content: unknown): string {
  return createHash('sha256').update(JSON.stringify(content)).digest('hex').slice(0, 24);
}

/** A digest of the problem and pool that every run of a study shares. Renaming a problem changes no result. */
export function problemDigestOf({ problem, pool }: Pick<Study, 'problem' | 'pool'>): string {
  return digestOf([FIRST_RELEASE.version, omit(problem, ['name', 'description']), pool?.rows]);
}

/** A digest of a whole study, by which the app names its folder. */
export function studyDigestOf(study: Study): string {
  return digestOf({
    ...study,
    arms: study.arms.map((arm) => omit(arm, ['origin', 'ownModels'])),
    version: FIRST_RELEASE.version,
    priorVersion: study.arms.some(({ method }) => usesPrior(method)) ? FIRST_RELEASE.priorVersion : null,
  });
}

/** A model is named only where one is called, so that a change of model reruns nothing else. */
export function methodOf({ name: _name, ...settings }: ArmSettings, defaultModel: string): Method {
  const byDefault = strategyOf(settings).advice === 'fixed' ? 'claude' : 'builtin';
  const { advisor = byDefault, model = defaultModel, startModel = model, ...rest } = settings;
  // The study's own cap binds all of its runs together.
  const method: Method = { ...rest, advisor, seed: 0, rerun: 0, spendingCap: Number.MAX_SAFE_INTEGER };
  return {
    ...method,
    ...(isAdvisedByClaude(method) && { model }),
    ...(isTopology(method.init) && { startModel }),
  };
}

export function recipesOf(problemDigest: string, method: Method): Pick<Arm, 'recipe' | 'startsRecipe'> {
  const startSettings = pick(method, ['init', 'startModel', 'informed', 'context', 'notes', 'roles']);
  return {
    recipe: digestOf([problemDigest, method, usesPrior(method) && FIRST_RELEASE.priorVersion]),
    startsRecipe: isTopology(method.init) ? digestOf([problemDigest, startSettings]) : null,
  };
}
