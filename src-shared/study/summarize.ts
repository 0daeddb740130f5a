import { greatest, least } from 'd3-array';
import { uniq } from 'es-toolkit';
import { usesPrior } from '../campaign/method.ts';
import { assess } from '../problem/assess.ts';
import type { Design } from '../problem/design.ts';
import { direction } from '../problem/objective.ts';
import { designSpace } from '../problem/space.ts';
import { armResults } from './arm-results.ts';
import { binnedAxes, placeOf } from './bins.ts';
import { compareArms } from './compare.ts';
import { landscapeOf, type Sample } from './landscape.ts';
import type { StudyResults } from './results.ts';
import { finishedRuns, repeatScores } from './score.ts';
import { type Arm, FIRST_RELEASE, type Repeat, type Study } from './study.ts';

function feasibleInPool({ problem, pool }: Study): (Sample & { design: Design })[] {
  const space = designSpace(problem);
  return (pool?.rows ?? []).flatMap(({ design, coefficients }) => {
    const outcome = assess(problem, design, [{ ...coefficients, status: 'confirmed' }], null);
    const counts = outcome.status === 'feasible' && space.admits(design);
    return counts ? [{ design, place: placeOf(space, design), objective: outcome.objective }] : [];
  });
}

function versionsOf(arms: Arm[], stored: Repeat[][]): Pick<StudyResults, 'versions' | 'priorVersions'> {
  const runs = arms.flatMap(({ method }, place) =>
    stored[place].flatMap(finishedRuns).map((run) => ({
      version: FIRST_RELEASE.version,
      priorVersions: usesPrior(method) ? [FIRST_RELEASE.priorVersion] : [],
      ...run,
    })),
  );
  return {
    versions: uniq(runs.map(({ version }) => version)),
    priorVersions: uniq(runs.flatMap(({ priorVersions }) => priorVersions)),
  };
}

/** `stored` holds the repeats of each arm, in the study's order. */
export function summarizeStudy(study: Study, stored: Repeat[][]): StudyResults {
  const { name, description, problem, pool, arms } = study;
  const merit = ({ objective }: { objective: number }): number => direction(problem) * objective;
  const runs = stored.flat().flatMap(finishedRuns);
  const pooled = feasibleInPool(study);
  const samples = pool
    ? pooled
    : runs.flatMap(({ solved }) => solved.filter((each): each is Sample => each.objective !== null));
  const found = runs.flatMap(({ best, bestSoFar }) =>
    best ? [{ design: best, objective: Number(bestSoFar.at(-1)) }] : [],
  );
  const best = greatest(pool ? pooled : found, merit) ?? null;
  const worst = least(samples, merit);
  const range =
    best && worst
      ? ({ worst: worst.objective, best: best.objective, source: pool ? 'pool' : 'study' } as const)
      : null;
  const places = [...pooled, ...runs.flatMap(({ solved }) => solved)].map(({ place }) => place);
  const axes = binnedAxes(designSpace(problem), places);
  const scores = new Map(arms.map((arm, place) => [arm.name, repeatScores(range, stored[place])]));
  return {
    name,
    description,
    problem,
    ...versionsOf(arms, stored),
    poolName: pool?.name ?? null,
    range,
    best,
    axes,
    landscape: landscapeOf(problem, axes, samples, pool !== null),
    arms: arms.map((arm, place) => armResults(axes, range, arm, stored[place])),
    comparisons: compareArms(study.comparisons, scores),
  };
}
