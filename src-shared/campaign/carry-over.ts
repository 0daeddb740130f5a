import { isEqual, omit } from 'es-toolkit';
import { lookUp } from '../evaluation.ts';
import type { Condition } from '../flow.ts';
import { isSolved } from '../flow.ts';
import type { Design, DesignSpace } from '../problem/design.ts';
import { originOfResults } from '../problem/evaluators.ts';
import { lackIn } from '../problem/needs.ts';
import type { Problem } from '../problem/schema.ts';
import { designSpace } from '../problem/space.ts';
import type { KnownResult } from './events.ts';
import { reusableResults } from './reusable.ts';
import type { CampaignState } from './state.ts';

/**
 * An old campaign's results that still apply to a changed problem: the same shape, within the new
 * bounds, solved by the same means at every one of the new operating points.
 */
export function carryOver(
  old: Pick<CampaignState, 'problem' | 'observations' | 'pending'>,
  problem: Problem,
): KnownResult[] {
  if (!isEqual(originOfResults(old.problem), originOfResults(problem))) return [];
  const space = designSpace(problem);
  const results = reusableResults(old)
    .flatMap((each) => translated(old.problem, each, space) ?? [])
    .filter((result) => isWhole(problem, result));
  return [...new Map(results.map((result) => [space.key(result.design), result])).values()];
}

/** One that lacks an output that is now read, such as the stall, would pass for a failure. */
function isWhole(problem: Problem, { design, evaluation }: KnownResult): boolean {
  return lookUp(evaluation.results, designSpace(problem).conditions(design)).every(
    (result, point) => result && !(isSolved(result) && lackIn(problem, point, result)),
  );
}

function translated(
  from: Problem,
  { design, evaluation }: KnownResult,
  space: DesignSpace,
): KnownResult | null {
  if (evaluation.outdated) return null;
  const oldSpace = designSpace(from);
  // A variable of the new problem may have been a fixed number in the old one.
  const oldValues: Record<string, unknown> = { ...from.shape, ...design };
  const wished = (name: string, fallback: number): number => {
    const value = oldValues[name];
    return typeof value === 'number' ? value : fallback;
  };
  let moved = space.snap(
    Object.fromEntries(space.variables.map(({ name, min }) => [name, wished(name, min)])),
  );
  if (!isEqual(space.surfaces(moved), oldSpace.surfaces(design))) return null;

  for (const point of space.conditions(moved).keys()) {
    const met = evaluation.results
      .map(({ condition }) => meeting(space, moved, point, condition))
      .find(Boolean);
    if (!met) return null;
    moved = met;
  }
  return { design: moved, evaluation };
}

/** The design with one point's free angles set so that the point is exactly `condition`, if it can be. */
function meeting(space: DesignSpace, design: Design, point: number, condition: Condition): Design | null {
  const conditionOf = (candidate: Design): Condition => space.conditions(candidate)[point];
  const current = conditionOf(design);
  if (isEqual(current, condition)) return design;
  if (!isEqual(omit(current, ['value', 'flap']), omit(condition, ['value', 'flap']))) return null;
  let moved = design;
  for (const { name, min, max } of space.variables) {
    const [low, high] = [min, max].map((value) => conditionOf({ ...design, [name]: value }));
    if (low.value !== high.value) moved = { ...moved, [name]: condition.value };
    if (low.flap?.angle !== high.flap?.angle) moved = { ...moved, [name]: condition.flap?.angle ?? 0 };
  }
  moved = space.snap(moved);
  return isEqual(conditionOf(moved), condition) ? moved : null;
}
