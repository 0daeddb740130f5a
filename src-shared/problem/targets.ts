import { groupBy } from 'es-toolkit';
import { meanOver, samplesIn } from '../band.ts';
import { isTrusted, type Performance, type PointResult } from '../flow.ts';
import { formatList, formatPercent } from '../format.ts';
import { onEveryPanelling } from './assess.ts';
import type { Margin } from './design.ts';
import { labelAt } from './limits.ts';
import { marginOf } from './margin.ts';
import { type Reference, referenceAt, targetBounds } from './objective.ts';
import type { Problem } from './schema.ts';
import { termsOf } from './terms.ts';

/** The targets against solved or predicted values. */
export function marginsToTargets(
  problem: Problem,
  points: readonly Performance[],
  baseline: Reference,
): Margin[] {
  return termsOf(problem).flatMap((term) => {
    const { point, measure, aim } = term;
    if (typeof aim !== 'object') return [];
    const value = meanOver(samplesIn(points[point]), measure.read);
    const label = `Target for ${labelAt(problem, point, measure)}`;
    return targetBounds(term, aim, referenceAt(baseline, point)).map((bound) =>
      marginOf({ ...bound, label }, value),
    );
  });
}

/** How each target stands, on the panelling that favours it least. None until every point has a result. */
export function targetMargins(
  problem: Problem,
  points: PointResult[],
  baseline: PointResult[] | null,
): Margin[] {
  if (points.length === 0 || !points.every(isTrusted)) return [];
  return onEveryPanelling(points, baseline, (...view) => marginsToTargets(problem, ...view));
}

/** Such as "2 of 3 targets met". One with two sides has a margin for each, and needs both. */
export function countTargets(margins: Margin[]): string | null {
  const targets = Object.values(groupBy(margins, ({ label }) => label));
  const met = targets.filter((sides) => sides.every(({ slack }) => slack >= 0));
  return targets.length > 0 ? `${met.length} of ${targets.length} targets met` : null;
}

/** Null for a problem with no target. */
export function describeTargets(margins: Margin[]): string | null {
  if (margins.length === 0) return null;
  const misses = margins.flatMap(({ label, slack }) =>
    slack < 0 ? `the ${label.replace('Target', 'target')} by ${formatPercent(-slack, 2)}` : [],
  );
  return misses.length === 0 ? 'It meets every target.' : `It misses ${formatList(misses)}.`;
}
