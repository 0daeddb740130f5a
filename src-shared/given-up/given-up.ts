import { isEqual, mapValues, maxBy, sortBy } from 'es-toolkit';
import { thicknessAt } from '../airfoil/features.ts';
import { samplesIn, samplesOf } from '../band.ts';
import { bestOf } from '../campaign/best.ts';
import type { Subject } from '../campaign/events.ts';
import type { Observation } from '../campaign/observation.ts';
import type { CampaignState } from '../campaign/state.ts';
import { conditionsOf } from '../campaign/subject.ts';
import type { Coefficients, Condition, SolvedPoint } from '../flow.ts';
import { formatOfChord } from '../format.ts';
import { evaluatorOf, sourceOf } from '../problem/evaluators.ts';
import { isBand, pointName } from '../problem/operating-points.ts';
import { designSpace } from '../problem/space.ts';
import { COMPARED, findingFor, type Pair } from './check.ts';
import {
  comparisonsIn,
  dragMeasure,
  isSettled,
  type LossMeasure,
  type Shortfall,
  shortfallIn,
} from './criteria.ts';
import { type Probe, placeOf, probesOf, trialOf, weightedPoints } from './probes.ts';

/** Something in which the best is worse than the baseline. */
export interface Loss extends Shortfall {
  /** Such as "at Cruise". */
  where: string;
  /** The operating point at which it lies, or from which it was reached. */
  point?: number;
  /** Where it lies, if the brief has no point just there. The condition is the best's. */
  away?: {
    name: string;
    condition: Condition;
    toStall: boolean;
    /** Whether the baseline's was the same, as it is not where a flap or an angle is free. */
    isAlike: boolean;
  };
  /** The station of a thickness. */
  x?: number;
}

export interface GivenUp {
  /** The best design's. */
  index: number;
  /** The stall first, then the gravest. */
  losses: Loss[];
  /** Whether the best has been solved away from the brief in force. Without that, only its own results are compared. */
  checked: boolean;
  /** Where XFOIL was asked, and gave too little to judge by. */
  unsettled: { measure: LossMeasure; where: string }[];
}

const REAR = [0.7, 0.8, 0.9];

function gravest(losses: Loss[]): Loss[] {
  return [maxBy(losses, ({ severity }) => severity) ?? []].flat();
}

function confirmedAt(
  { baseline }: CampaignState,
  best: Observation,
  point: number,
): Pair<SolvedPoint> | null {
  const [ofBaseline, ofBest] = [baseline?.points[point], best.evaluation.points[point]];
  return ofBaseline?.status === 'confirmed' && ofBest.status === 'confirmed'
    ? { baseline: ofBaseline, best: ofBest }
    : null;
}

function shortfallOf(
  measure: LossMeasure,
  results: Pair<Coefficients>,
  read: (result: Coefficients) => number,
): Shortfall | null {
  const values = mapValues(results, (result) => [read(result)]);
  return shortfallIn({ measure, lift: results.baseline.cl, ...values });
}

/** A band is compared place by place, as its mean would hide a drag bucket that has moved. */
function dragLosses(state: CampaignState, index: number, point: number, results: Pair<SolvedPoint>): Loss[] {
  const name = pointName(state.problem, point);
  return samplesIn(results.best).flatMap((_, sample) => {
    const there = mapValues(results, (result) => samplesIn(result)[sample]);
    const lifts = mapValues(there, ({ cl }) => cl);
    const measure = dragMeasure(state.problem, point, lifts);
    const shortfall = shortfallOf(measure, there, ({ cl, cd }) => (measure === 'cd' ? cd : cl / cd));
    if (!shortfall) return [];
    if (!results.best.samples) return { ...shortfall, point, where: `at ${name}` };
    const [condition, ofBaseline] = [index, 'baseline' as const].map(
      (subject) => samplesOf(conditionsOf(state, subject)[point])[sample],
    );
    const isAlike = isEqual(condition, ofBaseline);
    const away = { name: placeOf(condition), condition, toStall: false, isAlike };
    return { ...shortfall, point, where: `within ${name} (${away.name})`, away };
  });
}

/** These need no solve: the brief's own results hold them. */
function lossesAtPoints(state: CampaignState, best: Observation): Loss[] {
  const { problem } = state;
  const across = (compare: (point: number, results: Pair<SolvedPoint>) => Loss[]): Loss[] =>
    gravest(
      weightedPoints(problem).flatMap((point) => {
        const results = confirmedAt(state, best, point);
        return results ? compare(point, results) : [];
      }),
    );
  const inMean =
    (measure: LossMeasure, output: 'cl' | 'cm') =>
    (point: number, results: Pair<SolvedPoint>): Loss[] => {
      const shortfall = shortfallOf(measure, results, (result) => result[output]);
      const where = `${results.best.samples ? 'over' : 'at'} ${pointName(problem, point)}`;
      return shortfall ? [{ ...shortfall, point, where }] : [];
    };
  const hasGivenAngle = (point: number): boolean => {
    const { alpha, alphaOf } = problem.points[point];
    return typeof alpha === 'number' || isBand(alpha) || alphaOf !== undefined;
  };
  return [
    ...across((point, results) => (hasGivenAngle(point) ? inMean('resultingCl', 'cl')(point, results) : [])),
    ...across(inMean('cm', 'cm')),
    ...across((point, results) => dragLosses(state, best.index, point, results)),
  ];
}

function lossAtRear({ problem }: CampaignState, { design }: Observation): Loss[] {
  const space = designSpace(problem);
  const [baseline, best] = [space.baseline?.surfaces, space.surfaces(design)];
  if (!baseline) return [];
  return gravest(
    REAR.flatMap((x) => {
      const shortfall = shortfallIn({
        measure: 'thicknessAt',
        lift: 0,
        baseline: [thicknessAt(baseline, x)],
        best: [thicknessAt(best, x)],
      });
      return shortfall ? { ...shortfall, x, where: `at ${formatOfChord(x, 0)}` } : [];
    }),
  );
}

/** Null where the log lacks this probe of the best. */
function foundBy(
  state: CampaignState,
  index: number,
  probe: Probe,
): Pick<GivenUp, 'losses' | 'unsettled'> | null {
  const { check, problem } = state;
  const subjects: Pair<Subject> = { baseline: 'baseline', best: index };
  const [baseline, best] = COMPARED.map((each) =>
    check?.index === index ? findingFor(check[each], trialOf(state, subjects[each], probe)) : undefined,
  );
  if (!baseline || !best) return null;
  const { point } = probe.anchor;
  const { condition, toStall } = best;
  const where = probe.where(condition);
  const away = { name: probe.name, condition, toStall, isAlike: isEqual(baseline.condition, condition) };
  const comparisons = comparisonsIn(problem, point, best, {
    baseline: baseline.readings,
    best: best.readings,
  });
  return {
    losses: comparisons.filter(isSettled).flatMap((comparison) => {
      const shortfall = shortfallIn(comparison);
      return shortfall ? { ...shortfall, where, point, away } : [];
    }),
    unsettled: comparisons.flatMap((comparison) =>
      isSettled(comparison) ? [] : { measure: comparison.measure, where },
    ),
  };
}

/** What the best gave up against the baseline, as far as the log tells. Null without both. */
export function givenUpIn(state: CampaignState): GivenUp | null {
  const best = bestOf(state);
  if (!best || !state.problem.shape.baseline) return null;
  const probed = probesOf(state).map((probe) => foundBy(state, best.index, probe));
  const losses = [
    ...probed.flatMap((found) => found?.losses ?? []),
    ...lossesAtPoints(state, best),
    ...lossAtRear(state, best),
  ];
  return {
    index: best.index,
    losses: sortBy(losses, [({ away, severity }) => (away?.toStall ? Number.NEGATIVE_INFINITY : -severity)]),
    checked: !probed.includes(null),
    unsettled: probed.flatMap((found) => found?.unsettled ?? []),
  };
}

/** Only a campaign that XFOIL solves anyway has it solve more without being asked. */
export function maySolveUnasked({ problem, baseline, observations }: CampaignState): boolean {
  const first = baseline ?? observations[0]?.evaluation;
  return evaluatorOf(problem).cheap && !(first && sourceOf(first).lookedUp);
}
