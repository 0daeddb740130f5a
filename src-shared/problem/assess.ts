import { minBy, uniq, unzip } from 'es-toolkit';
import type { Outcome } from '../campaign/observation.ts';
import { type Coefficients, isSolved, type PointResult, type SolvedPoint } from '../flow.ts';
import type { Design, DesignSpace, Margin } from './design.ts';
import { type Bound, boundsOf, marginOf } from './margin.ts';
import type { Objective, Problem } from './schema.ts';

type Forces = Pick<Coefficients, 'cl' | 'cd'>;
type Loads = Pick<Coefficients, 'cl' | 'cd' | 'cm'>;

const MERITS: Record<Objective, (point: Forces) => number> = {
  'min-drag': ({ cd }) => cd,
  'max-lift-to-drag': ({ cl, cd }) => cl / cd,
  // Keeping the sign of CL makes negative lift a poor score, where CL^1.5 would be no number.
  'max-endurance': ({ cl, cd }) => (cl * Math.sqrt(Math.abs(cl))) / cd,
  'max-lift': ({ cl }) => cl,
};

const NAMES: Record<Objective, { label: string; symbol: string }> = {
  'min-drag': { label: 'Drag coefficient', symbol: 'CD' },
  'max-lift-to-drag': { label: 'Lift-to-drag ratio', symbol: 'L/D' },
  'max-endurance': { label: 'Endurance factor', symbol: 'CL^1.5/CD' },
  'max-lift': { label: 'Lift coefficient', symbol: 'CL' },
};

const LIMITED = [
  { field: 'cm', symbol: 'CM', leastScale: 0.05, read: ({ cm }: Loads): number => cm },
  { field: 'cd', symbol: 'CD', leastScale: 0.001, read: MERITS['min-drag'] },
  { field: 'liftToDrag', symbol: 'L/D', leastScale: 10, read: MERITS['max-lift-to-drag'] },
] as const;

/** 1 when a higher objective is better, -1 when a lower one is. */
export function direction(problem: Problem): 1 | -1 {
  return problem.objective === 'min-drag' ? -1 : 1;
}

export function describeObjective(problem: Problem): { label: string; symbol: string } {
  const relative = problem.objective === 'min-drag' && problem.shape.baseline !== undefined;
  const { label, symbol } = relative
    ? { label: 'Drag relative to the baseline', symbol: 'CD/CD₀' }
    : NAMES[problem.objective];
  const averaged = problem.points.filter(({ weight }) => weight > 0).length > 1;
  return { label: averaged ? `${label}, weighted mean` : label, symbol };
}

export function pointName(problem: Problem, index: number): string {
  return problem.points[index].name || `point ${index + 1}`;
}

/**
 * The weighted mean over the operating points. Drag is relative to the baseline's where that is
 * solved at every point that counts, so ratios and plain coefficients are never mixed.
 */
export function objectiveOf(
  problem: Problem,
  points: readonly Forces[],
  baseline: readonly (PointResult | Forces)[] | null,
): number {
  const merit = MERITS[problem.objective];
  let [sum, relativeSum, weights] = [0, 0, 0];
  let relative = problem.objective === 'min-drag';
  for (let index = 0; index < problem.points.length; index++) {
    const { weight } = problem.points[index];
    if (weight === 0) continue;
    const term = weight * merit(points[index]);
    const reference = baseline?.[index];
    if (reference && 'cd' in reference) relativeSum += term / reference.cd;
    else relative = false;
    sum += term;
    weights += weight;
  }
  return (relative ? relativeSum : sum) / weights;
}

interface PointLimit {
  point: number;
  bound: Bound;
  read(loads: Loads): number;
}

const pointLimits = new WeakMap<Problem, PointLimit[]>();

function limitsOf(problem: Problem): PointLimit[] {
  const limits =
    pointLimits.get(problem) ??
    problem.points.flatMap((settings, point) =>
      LIMITED.flatMap(({ field, symbol, leastScale, read }) => {
        const label = problem.points.length > 1 ? `${symbol} at ${pointName(problem, point)}` : symbol;
        return boundsOf(settings[field], { label, unit: '', leastScale }).map((bound) => ({
          point,
          bound,
          read,
        }));
      }),
    );
  pointLimits.set(problem, limits);
  return limits;
}

/** The CM, CD and L/D limits against solved or predicted coefficients, always in the same order. */
export function aerodynamicMargins(problem: Problem, points: readonly Loads[]): Margin[] {
  return limitsOf(problem).map(({ point, bound, read }) => marginOf(bound, read(points[point])));
}

/** The points as one panelling solved them. One that it did not confirm keeps the numbers that stand. */
function onPanelling(points: SolvedPoint[], panels: number): Loads[] {
  return points.map((point) => point.panellings?.find((solve) => solve.panels === panels) ?? point);
}

function panelCounts(points: SolvedPoint[]): number[] {
  return uniq(points.flatMap(({ panellings = [] }) => panellings.map(({ panels }) => panels)));
}

/** The objective, less any part of its lead over the baseline that is lost when both are panelled otherwise. */
function heldObjective(problem: Problem, points: SolvedPoint[], baseline: PointResult[] | null): number {
  const objective = objectiveOf(problem, points, baseline);
  if (!baseline?.every(isSolved)) return objective;
  const reference = objectiveOf(problem, baseline, baseline);
  const others = panelCounts(points).map((panels) => {
    const alike = onPanelling(baseline, panels);
    const drift = objectiveOf(problem, alike, alike) - reference;
    return objectiveOf(problem, onPanelling(points, panels), alike) - drift;
  });
  return (direction(problem) > 0 ? Math.min : Math.max)(objective, ...others);
}

/** Each limit on the panelling that comes nearest to breaking it. */
function heldMargins(problem: Problem, points: SolvedPoint[]): Margin[] {
  const views = [points, ...panelCounts(points).map((panels) => onPanelling(points, panels))];
  return unzip(views.map((view) => aerodynamicMargins(problem, view))).flatMap(
    (margins) => minBy(margins, ({ slack }) => slack) ?? [],
  );
}

/**
 * A gain and a limit count only as far as they hold on every panelling that confirmed the points.
 * Geometric limits are not judged here: a design that breaks one is never solved.
 */
export function assess(problem: Problem, points: PointResult[], baseline: PointResult[] | null): Outcome {
  const at = (index: number): string =>
    problem.points.length > 1 ? `At ${pointName(problem, index)}: ` : '';
  for (const index of problem.points.keys()) {
    const point: PointResult = points[index] ?? { status: 'failed', cause: 'No result was given.' };
    if (!isSolved(point)) return { status: 'failed', objective: null, cause: at(index) + point.cause };
  }
  const solved = points.filter(isSolved);
  const doubted = solved.findIndex(({ status }) => status === 'unconfirmed');
  if (doubted >= 0) {
    const cause = `${at(doubted)}${solved[doubted].doubt ?? 'Solves on different panellings disagree'}.`;
    return { status: 'unconfirmed', objective: null, cause };
  }
  const margins = heldMargins(problem, solved);
  const status = margins.every(({ slack }) => slack >= 0) ? 'feasible' : 'infeasible';
  return { status, objective: heldObjective(problem, solved, baseline), margins };
}

/** Every limit of a design: the geometric ones, then the aerodynamic ones if it was solved. */
export function allMargins(space: DesignSpace, design: Design, outcome: Outcome | null): Margin[] {
  return [...space.geometricMargins(design), ...(outcome && 'margins' in outcome ? outcome.margins : [])];
}
