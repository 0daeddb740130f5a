import { measureShape } from '../airfoil/features.ts';
import { meanOver, samplesIn } from '../band.ts';
import type { Coefficients, Performance, PointResult } from '../flow.ts';
import { OBJECTIVES } from '../measures/objectives.ts';
import type { ShapeMeasure } from '../measures/shape.ts';
import type { Design } from './design.ts';
import { intervalOf, isBaselines, pointLimits } from './limits.ts';
import { type Bound, boundsOf, slackOf } from './margin.ts';
import { isBand } from './operating-points.ts';
import { perProblem } from './per-problem.ts';
import type { Problem, Sides } from './schema.ts';
import { designSpace } from './space.ts';
import { isScored, type Term, termsOf } from './terms.ts';

/** The baseline at each operating point, solved or predicted. Null until it is. */
export type Reference = readonly (PointResult | Performance)[] | null;

/** A miss of 1 % costs as much as this many % of another point's objective, so targets are met before all else. */
export const TARGET_PRICE = 5;
/** A smaller miss is below the last digit of XFOIL's drag, and not worth the rest of a budget. */
const TARGET_LEEWAY = 0.001;

/** 1 when a higher objective is better, -1 when a lower one is. */
export function direction(problem: Problem): 1 | -1 {
  return isScored(problem) ? -1 : OBJECTIVES[problem.objective].direction;
}

/** Whether the objective is a mean of ratios to the baseline's values. */
export function isRelative(problem: Problem): boolean {
  return (
    !isScored(problem) &&
    OBJECTIVES[problem.objective].relative !== undefined &&
    problem.shape.baseline !== undefined
  );
}

/** The points at which a limit or a target is the baseline's own value. */
export function pointsHeldToBaseline(problem: Problem): number[] {
  const targets = termsOf(problem).flatMap(({ point, aim }) =>
    typeof aim === 'object' ? { point, limit: aim } : [],
  );
  return [...pointLimits(problem), ...targets].flatMap(({ point, limit }) =>
    isBaselines(limit) ? point : [],
  );
}

/** Whether another baseline would give the same results another objective. */
export function scalesWithBaseline(problem: Problem): boolean {
  if (!isScored(problem)) return isRelative(problem);
  return (
    problem.shape.baseline !== undefined &&
    termsOf(problem).some(({ aim }) => typeof aim === 'number' || isBaselines(aim))
  );
}

/** Whether no design can be judged before the baseline has its results. */
export const needsBaseline = perProblem(
  (problem): boolean => scalesWithBaseline(problem) || pointsHeldToBaseline(problem).length > 0,
);

/** Then a score of 1 cannot be bettered. */
export function hasOnlyTargets(problem: Problem): boolean {
  return isScored(problem) && termsOf(problem).every(({ aim }) => typeof aim === 'object');
}

/** Null where the baseline has no result that can be trusted. */
export function referenceAt(baseline: Reference, point: number): Performance | null {
  const result = baseline?.[point];
  return result && 'cd' in result && !('status' in result && result.status === 'unconfirmed') ? result : null;
}

/** A baseline that cannot reach a point gives no drag to divide by, so then drag is taken as it is. */
export function posedAgainst(problem: Problem, baseline: Reference): Problem {
  const isReached = termsOf(problem).every(({ point }) => referenceAt(baseline, point));
  return isRelative(problem) && !isReached ? { ...problem, objective: 'min-absolute-drag' } : problem;
}

export function describeObjective(problem: Problem): { label: string; symbol: string } {
  if (isScored(problem)) return { label: "Score of the points' objectives and targets", symbol: 'Score' };
  const { measure, relative } = OBJECTIVES[problem.objective];
  const { label, symbol } = (isRelative(problem) && relative) || measure;
  const counted = termsOf(problem).map(({ point }) => problem.points[point]);
  const spansBand = counted.some(({ alpha, cl }) => isBand(alpha ?? cl));
  return {
    label: label + (counted.length > 1 ? ', weighted mean' : spansBand ? ', mean over the band' : ''),
    symbol,
  };
}

/** A target's sides in numbers, as bounds. Over a band it is the mean that is to meet them. */
export function targetBounds({ measure }: Term, target: Sides, reference: Performance | null): Bound[] {
  const ofBaseline = (): number => (reference ? meanOver(samplesIn(reference), measure.read) : Number.NaN);
  const bounds = boundsOf(intervalOf(target, measure, ofBaseline), measure);
  return bounds.map((bound) => ({ ...bound, guard: -TARGET_LEEWAY * bound.scale }));
}

/** 1 for a target that is met, or a value that equals the baseline's. Lower is better. */
function scoreOf(term: Term, samples: readonly Coefficients[], reference: Performance | null): number {
  const { measure, aim } = term;
  if (typeof aim === 'object') {
    const value = meanOver(samples, measure.read);
    return (
      1 -
      TARGET_PRICE * Math.min(0, ...targetBounds(term, aim, reference).map((bound) => slackOf(bound, value)))
    );
  }
  return meanOver(samples, (sample, place) => {
    const usual = reference ? measure.read(samplesIn(reference)[place]) : 10 * measure.leastScale;
    return 1 - (aim * (measure.read(sample) - usual)) / Math.max(Math.abs(usual), measure.leastScale);
  });
}

/** Whether the objective is a measure of the shape alone. */
export function readsShape(problem: Problem): boolean {
  return !isScored(problem) && !('needs' in OBJECTIVES[problem.objective].measure);
}

function ofShape(problem: Problem, design: Design | null, { factor = 1, read }: ShapeMeasure): number {
  const space = designSpace(problem);
  const surfaces = design || !space.baseline ? space.surfaces(design ?? space.home) : space.baseline.surfaces;
  return factor * read({ surfaces, features: measureShape(surfaces) });
}

/**
 * Of a design, or of the baseline for null: a measure of its shape, or the weighted mean of its terms.
 * Drag is relative only where the baseline is solved at every point that counts, so that ratios and plain
 * values are never mixed.
 */
export function objectiveOf(
  problem: Problem,
  design: Design | null,
  points: readonly Performance[],
  baseline: Reference,
): number {
  const goal = OBJECTIVES[problem.objective];
  const [terms, scored] = [termsOf(problem), isScored(problem)];
  if (!scored && !('needs' in goal.measure)) return ofShape(problem, design, goal.measure);
  const relative = goal.relative && terms.every(({ point }) => referenceAt(baseline, point));
  let [sum, weights] = [0, 0];
  for (const term of terms) {
    const { point, weight, measure } = term;
    const [samples, reference] = [samplesIn(points[point]), referenceAt(baseline, point)];
    const divisors = relative && reference ? samplesIn(reference) : null;
    sum +=
      weight *
      (scored
        ? scoreOf(term, samples, reference)
        : meanOver(
            samples,
            (sample, place) => measure.read(sample) / (divisors ? measure.read(divisors[place]) : 1),
          ));
    weights += weight;
  }
  return sum / weights;
}
