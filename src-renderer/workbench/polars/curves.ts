import type { Evaluation } from '../../../src-shared/evaluation.ts';
import type { PolarCurve } from '../../../src-shared/figure/polar.ts';
import { type Coefficients, type Condition, isTrusted, type Polar } from '../../../src-shared/flow.ts';
import type { Color } from '../../../src-shared/palette.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { describeFlow, pointTitle } from '../../open-campaign/subjects.ts';

/** Of the values given for each operating point, those that share a polar with `point`. */
export function marksOn(
  problem: Problem,
  conditions: Condition[],
  point: number,
  values: (Coefficients | null)[],
): PolarCurve['marks'] {
  const flow = describeFlow(conditions[point]);
  return values.flatMap((value, each) =>
    value && describeFlow(conditions[each]) === flow ? { ...value, label: pointTitle(problem, each) } : [],
  );
}

export interface SolvedDesign {
  name: string;
  color: Color;
  problem: Problem;
  conditions: Condition[];
  evaluation: Evaluation | null;
}

/** What solves disagree on may be false, so it is not drawn. */
export function solvedCurve(
  design: SolvedDesign,
  polars: Polar[] | null | undefined,
  point: number,
): PolarCurve {
  const { name, color, problem, conditions, evaluation } = design;
  const results = (evaluation?.points ?? []).map((each) => (isTrusted(each) ? each : null));
  const points = polars?.[point].points.filter(isTrusted) ?? [];
  return {
    name,
    color,
    points: points.toSorted((one, other) => one.alpha - other.alpha),
    marks: marksOn(problem, conditions, point, results),
  };
}
