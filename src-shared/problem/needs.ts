import { uniq } from 'es-toolkit';
import type { Reply } from '../evaluation.ts';
import { type Coefficients, isSolved, type PointResult } from '../flow.ts';
import { COEFFICIENTS, OUTPUTS, type Output, POINT_MEASURES, type PointMeasure } from '../measures/point.ts';
import { operatingPoints } from './operating-points.ts';
import type { Problem } from './schema.ts';
import { limitedAt, measuresAt, termsOf } from './terms.ts';

function outputsOf(problem: Problem, point: number, wanted: readonly Output[]): Output[] {
  const { conditions, neutral } = operatingPoints(problem);
  const { given, alphaOf } = conditions(neutral)[point];
  return uniq(wanted).filter((output) => alphaOf || output !== given);
}

/** The outputs that a point's limits read, and with `objective` those that the objective does. Never the given one. */
export function outputsRead(problem: Problem, point: number, objective = true): Output[] {
  const measures = (objective ? measuresAt : limitedAt)(problem, point);
  return outputsOf(
    problem,
    point,
    measures.flatMap(({ needs }) => needs),
  );
}

/** All that a result must state at a point. */
export function outputsAsked(problem: Problem, point: number): Output[] {
  return outputsOf(problem, point, [...COEFFICIENTS, ...outputsRead(problem, point)]);
}

/** Why a result cannot be judged at a point; null when it can. */
export function lackIn(
  problem: Problem,
  point: number,
  result: Coefficients,
  withStall = true,
): string | null {
  for (const { needs } of measuresAt(problem, point)) {
    const lacking = needs.find(
      (output) => result[output] === undefined && (withStall || !OUTPUTS[output].atStall),
    );
    if (lacking)
      return `The result gives no ${OUTPUTS[lacking].symbol} ("${lacking}"), which the problem reads.`;
  }
  return null;
}

/** The points that have no result, or one without an output that the problem reads. */
export function pointsLacking(problem: Problem, points: readonly PointResult[]): number[] {
  return points.flatMap((result, point) =>
    (isSolved(result) ? lackIn(problem, point, result) : result.status === 'unsolved') ? point : [],
  );
}

export function readsStall({ needs }: PointMeasure): boolean {
  return needs.some((output) => OUTPUTS[output].atStall);
}

/** Whether limits read the stall and the objective does not, so that designs can be ranked without it. */
export function onlyLimitsReadStall(problem: Problem): boolean {
  return (
    problem.points.some((_, point) => limitedAt(problem, point).some(readsStall)) &&
    !termsOf(problem).some(({ measure }) => readsStall(measure))
  );
}

/** Whether XFOIL has solved all that the problem reads but the stall, and that is read by limits alone. */
export function lacksOnlyStall(problem: Problem, { source, points }: Reply): boolean {
  return (
    source === 'xfoil' &&
    onlyLimitsReadStall(problem) &&
    pointsLacking(problem, points).length > 0 &&
    points.every((result, point) => isSolved(result) && !lackIn(problem, point, result, false))
  );
}

/** The columns of a table of results: the coefficients, any in `also`, and whatever else the problem reads. */
export function measuresShown(problem: Problem, ...also: PointMeasure[]): PointMeasure[] {
  return uniq([
    ...COEFFICIENTS.map((name) => POINT_MEASURES[name]),
    ...also,
    ...problem.points.flatMap((_, point) => measuresAt(problem, point)),
  ]);
}
