import { least, sum } from 'd3-array';
import { usesPrior } from '../../../src-shared/campaign/method.ts';
import type { Knowledge, Observation } from '../../../src-shared/campaign/observation.ts';
import { isSolved, type Performance, type PointResult, type SolvedPoint } from '../../../src-shared/flow.ts';
import { coefficientsOf } from '../../../src-shared/measures/prediction.ts';
import type { Margin } from '../../../src-shared/problem/design.ts';
import { lacksOnlyStall } from '../../../src-shared/problem/needs.ts';
import { needsBaseline, objectiveOf } from '../../../src-shared/problem/objective.ts';
import { aerodynamicMargins } from '../../../src-shared/problem/point-bounds.ts';
import { type DesignVector, squaredDistance } from '../design-vector.ts';
import type { SearchSpace } from '../search-space.ts';
import { TUNING } from '../tuning.ts';

export interface Tried {
  x: DesignVector;
  observation: Observation;
  /** It gave nothing to use. */
  failed: boolean;
}

/** What a model learns from: a design with a result at every point. */
export interface Solved {
  x: DesignVector;
  points: Performance[];
  objective: number;
  /** By how much it breaks the limits on the flow, in all. Infinite where a search cannot go, as with an import. */
  miss: number;
  /** Its stall is not solved. It teaches the other outputs, but is no place to search from. */
  isUnchecked: boolean;
}

/** A campaign's observations, placed in its search space. */
export interface TrainingData {
  known: Knowledge;
  space: SearchSpace;
  tried: Tried[];
  /** Failed designs are left out, so that they get no invented value. */
  solved: Solved[];
  seen: Set<string>;
  /** The best feasible design. */
  best: Solved | null;
  /** Where to look closely: the best design, or else the one that comes nearest to the limits. */
  focus: DesignVector;
  /** The least that a design which the search can reach has broken the limits by; null while none is solved. */
  leastMiss: number | null;
}

/** The least chance of convergence at which a predicted result can stand in for a solved one. */
const REACHABLE = 0.1;

export function meetsLimits({ miss, isUnchecked }: Solved): boolean {
  return miss === 0 && !isUnchecked;
}

export function hasFailed({ failed }: Tried): boolean {
  return failed;
}

/**
 * By how much a design breaks the limits on the flow; null where its numbers are of no use. An unconfirmed point
 * states the highest drag of its panellings. Where that is above the prior's it flatters nothing, and a free form's
 * search learns more from it than from a failure.
 */
function missOf(
  known: Knowledge,
  x: DesignVector,
  { outcome }: Observation,
  points: SolvedPoint[],
): number | null {
  const total = (margins: Margin[]): number => sum(margins, ({ slack }) => Math.max(0, -slack));
  if (outcome.objective !== null) return total(outcome.margins);
  if (outcome.status !== 'unconfirmed' || x.weightCount === 0 || !usesPrior(known.method)) return null;
  const flatters = points.some(
    ({ status, cd }, point) => status === 'unconfirmed' && Math.log(cd) < x.predictions[point].logCd,
  );
  return flatters
    ? null
    : TUNING.climb.unconfirmedMiss + total(aerodynamicMargins(known.problem, points, known.baseline));
}

/** The first start need not wait for the baseline's result: the prior's word on it will do. */
function withBaseline(known: Knowledge, { designs, prior, wanted }: SearchSpace): Knowledge {
  if (known.baseline || !designs.baseline || !usesPrior(known.method) || !needsBaseline(known.problem))
    return known;
  const baseline = prior()
    .predict(designs.baseline.surfaces, designs.conditions(designs.home), wanted)
    .map(
      (prediction): PointResult =>
        prediction.convergence > REACHABLE
          ? { ...coefficientsOf(prediction), status: 'converged' }
          : { status: 'failed', cause: 'The prior puts this point out of reach.' },
    );
  return { ...known, baseline };
}

export function trainingDataOf(stated: Knowledge, space: SearchSpace): TrainingData {
  const known = withBaseline(stated, space);
  const tried: Tried[] = [];
  const solved: Solved[] = [];
  let best: Solved | null = null;
  for (const observation of known.observations) {
    const x = space.exactly(observation.design);
    // Confirming marks a leader's outcome down, so that its twins would look like gains.
    const points = observation.evaluation.points.filter(isSolved);
    const miss = missOf(known, x, observation, points);
    tried.push({ x, observation, failed: miss === null });
    if (miss === null) continue;
    const objective = objectiveOf(known.problem, x.design, points, known.baseline);
    const isReachable = space.designs.holds(x.design) && x.admitted;
    const isUnchecked = lacksOnlyStall(known.problem, observation.evaluation);
    const row = { x, points, objective, miss: isReachable ? miss : Number.POSITIVE_INFINITY, isUnchecked };
    solved.push(row);
    if (observation.index === known.best) best = row;
  }
  const seen = new Set(tried.map(({ x }) => x.key));
  const nearest = least(
    solved.filter(({ miss, isUnchecked }) => Number.isFinite(miss) && !isUnchecked),
    ({ miss }) => miss,
  );
  return {
    known,
    space,
    tried,
    solved,
    seen,
    best,
    focus: (best ?? nearest)?.x ?? space.home,
    leastMiss: nearest?.miss ?? null,
  };
}

/**
 * At most `count` rows, which bounds a model's cost however long the campaign: half are the
 * nearest to the focus, a quarter the latest of the others, and a quarter are spread over the rest.
 */
export function mostTelling<Row extends { x: DesignVector }>(
  rows: Row[],
  focus: DesignVector,
  count: number,
): Row[] {
  if (rows.length <= count) return rows;
  const byDistance = rows
    .map((row) => ({ row, distance: squaredDistance(row.x, focus) }))
    .sort((first, second) => first.distance - second.distance)
    .map(({ row }) => row);
  const chosen = new Set(byDistance.slice(0, count / 2));
  for (let index = rows.length - 1; chosen.size < 0.75 * count; index--) chosen.add(rows[index]);
  const rest = byDistance.filter((row) => !chosen.has(row));
  const places = count - chosen.size;
  for (let place = 0; place < places; place++) chosen.add(rest[Math.floor((place * rest.length) / places)]);
  return [...chosen];
}
