import { isEqual } from 'es-toolkit';
import { evaluationAt } from '../evaluation.ts';
import { originOfResults } from '../problem/evaluators.ts';
import { lacksOnlyStall, pointsLacking } from '../problem/needs.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import type { KnownResult } from './events.ts';
import { restater } from './restate.ts';
import { reusableResults } from './reusable.ts';
import type { CampaignState } from './state.ts';

/**
 * An old campaign's results that apply to a new one's problem: the same shape, within the new bounds,
 * solved by the same means for all that is read at every one of the new operating points, but perhaps the stall.
 */
export function carryOver(
  old: Pick<CampaignState, 'problem' | 'observations' | 'pending'>,
  problem: Problem,
): KnownResult[] {
  if (!isEqual(originOfResults(old.problem), originOfResults(problem))) return [];
  const [oldSpace, space] = [old.problem, problem].map(designSpace);
  const restate = restater(old.problem, problem);
  const results = reusableResults(old).flatMap(({ design: before, evaluation }) => {
    const restated = !evaluation.outdated && restate.design(before, evaluation.results);
    if (!restated) return [];
    const design = space.snap(restated);
    const { points } = evaluationAt(evaluation, space.conditions(design));
    const applies =
      isEqual(space.surfaces(design), oldSpace.surfaces(before)) &&
      (pointsLacking(problem, points).length === 0 || lacksOnlyStall(problem, { ...evaluation, points }));
    return applies ? { design, evaluation } : [];
  });
  return [...new Map(results.map((result) => [space.key(result.design), result])).values()];
}
