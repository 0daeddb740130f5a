import { isEqual, minBy, uniq, uniqWith, unzip } from 'es-toolkit';
import type { Outcome } from '../campaign/observation.ts';
import { isSolved, isTrusted, type Performance, type PointResult, type SolvedPoint } from '../flow.ts';
import type { Design, DesignSpace, Margin } from './design.ts';
import { lackIn } from './needs.ts';
import { direction, objectiveOf, type Reference } from './objective.ts';
import { pointName } from './operating-points.ts';
import { aerodynamicMargins } from './point-bounds.ts';
import type { Problem } from './schema.ts';
import { isScored } from './terms.ts';

/** The points as one panelling solved them. One that it did not confirm keeps the numbers that stand. */
export function onPanelling<Point extends PointResult>(
  points: Point[],
  panels: number,
): (Point | Performance)[] {
  return points.map(
    (point) => (isTrusted(point) && point.panellings?.find((solve) => solve.panels === panels)) || point,
  );
}

export function panelCounts(points: SolvedPoint[]): number[] {
  return uniq(points.flatMap(({ panellings = [] }) => panellings.map(({ panels }) => panels)));
}

/** The objective, less any part of its lead over the baseline that is lost when both are panelled otherwise. */
function heldObjective(
  problem: Problem,
  design: Design | null,
  points: SolvedPoint[],
  baseline: PointResult[] | null,
): number {
  const objective = objectiveOf(problem, design, points, baseline);
  if (!baseline && !isScored(problem)) return objective;
  // A score is relative to the baseline on the same panelling already.
  const plain = !isScored(problem) && baseline?.every(isSolved) ? baseline : null;
  const others = panelCounts(points).map((panels) => {
    const alike = baseline && onPanelling(baseline, panels);
    const drift = plain
      ? objectiveOf(problem, null, onPanelling(plain, panels), alike) -
        objectiveOf(problem, null, plain, plain)
      : 0;
    return objectiveOf(problem, design, onPanelling(points, panels), alike) - drift;
  });
  return (direction(problem) > 0 ? Math.min : Math.max)(objective, ...others);
}

/** Each of some margins, on the panelling that comes nearest to breaking it. */
export function onEveryPanelling(
  points: SolvedPoint[],
  baseline: PointResult[] | null,
  marginsOf: (points: Performance[], baseline: Reference) => Margin[],
): Margin[] {
  const others = panelCounts(points).map((panels) =>
    marginsOf(onPanelling(points, panels), baseline && onPanelling(baseline, panels)),
  );
  return unzip([marginsOf(points, baseline), ...others]).map(
    (margins) => minBy(margins, ({ slack }) => slack) ?? margins[0],
  );
}

/** Begins a cause with where it arose, if there is any doubt. */
export function atPoint(problem: Problem, point: number): string {
  return problem.points.length > 1 ? `At ${pointName(problem, point)}: ` : '';
}

/**
 * Of a design, or of the baseline for null. A gain and a limit count only as far as they hold on every panelling that confirmed the points.
 * Geometric limits are not judged here: a design that breaks one is never solved. Nor, without `withStall`, is the stall.
 */
export function assess(
  problem: Problem,
  design: Design | null,
  points: PointResult[],
  baseline: PointResult[] | null,
  withStall = true,
): Outcome {
  for (const index of problem.points.keys()) {
    const point: PointResult = points[index] ?? { status: 'failed', cause: 'No result was given.' };
    const cause = isSolved(point) ? lackIn(problem, index, point, withStall) : point.cause;
    if (cause !== null) return { status: 'failed', objective: null, cause: atPoint(problem, index) + cause };
  }
  const solved = points.filter(isSolved);
  const doubted = solved.findIndex(({ status }) => status === 'unconfirmed');
  if (doubted >= 0) {
    const cause = `${atPoint(problem, doubted)}${solved[doubted].doubt ?? 'Solves on different panellings disagree'}.`;
    return { status: 'unconfirmed', objective: null, cause };
  }
  const margins = onEveryPanelling(solved, baseline, (...view) => aerodynamicMargins(problem, ...view));
  const objective = heldObjective(problem, design, solved, baseline);
  if (!withStall)
    return { status: 'unchecked', objective, margins: margins.filter(({ value }) => !Number.isNaN(value)) };
  return { status: margins.every(({ slack }) => slack >= 0) ? 'feasible' : 'infeasible', objective, margins };
}

/** Every limit of a design: the aerodynamic ones if it was solved, then the geometric ones, which end with the defaults. */
export function allMargins(space: DesignSpace, design: Design, outcome: Outcome | null): Margin[] {
  const judged = outcome && 'margins' in outcome ? outcome.margins : [];
  return uniqWith([...judged, ...space.geometricMargins(design)], isEqual);
}
