import { meanOver, samplesIn } from '../band.ts';
import { isTrusted, type PointResult } from '../flow.ts';
import { formatList, formatPercent } from '../format.ts';
import { onEveryPanelling } from './assess.ts';
import type { Margin } from './design.ts';
import { labelAt } from './limits.ts';
import { marginOf } from './margin.ts';
import { type Reference, referenceAt, targetBounds } from './objective.ts';
import type { Problem } from './schema.ts';
import { termsOf } from './terms.ts';

/** How each target stands, on the panelling that favours it least. None until every point has a result. */
export function targetMargins(
  problem: Problem,
  points: PointResult[],
  baseline: PointResult[] | null,
): Margin[] {
  if (points.length === 0 || !points.every(isTrusted)) return [];
  return onEveryPanelling(points, baseline, (solved, reference: Reference) =>
    termsOf(problem).flatMap((term) => {
      const { point, measure, aim } = term;
      if (typeof aim !== 'object') return [];
      const value = meanOver(samplesIn(solved[point]), measure.read);
      const label = `Target for ${labelAt(problem, point, measure)}`;
      return targetBounds(term, aim, referenceAt(reference, point)).map((bound) =>
        marginOf({ ...bound, label }, value),
      );
    }),
  );
}

/** Null for a problem with no target. */
export function describeTargets(margins: Margin[]): string | null {
  if (margins.length === 0) return null;
  const misses = margins.flatMap(({ label, slack }) =>
    slack < 0 ? `the ${label.replace('Target', 'target')} by ${formatPercent(-slack, 2)}` : [],
  );
  return misses.length === 0 ? 'It meets every target.' : `It misses ${formatList(misses)}.`;
}
