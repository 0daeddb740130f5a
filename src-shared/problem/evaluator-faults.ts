import { COEFFICIENTS, type Output } from '../measures/point.ts';
import { type EvaluatorKind, evaluatorOf } from './evaluators.ts';
import { type Fault, faultIf } from './fault.ts';
import { pointLimits } from './limits.ts';
import { isBand } from './operating-points.ts';
import type { Problem } from './schema.ts';
import { measuresAt } from './terms.ts';

const CURE = 'or use XFOIL or a command.';

/** What the points ask for that the evaluator cannot give. */
export function evaluatorFaults(problem: Problem, evaluator: EvaluatorKind = evaluatorOf(problem)): Fault[] {
  const { bands, anyOutput, provenance } = evaluator;
  const results = `Results that are ${provenance.report}`;
  const isGiven = (output: Output): boolean => anyOutput || COEFFICIENTS.some((name) => name === output);
  return problem.points.flatMap((settings, point) => [
    ...(['alpha', 'cl'] as const).flatMap((field) =>
      faultIf(
        !bands && isBand(settings[field]),
        ['points', point, field],
        `${results} cannot cover a band. Give single points across it, ${CURE}`,
      ),
    ),
    ...[...new Set(measuresAt(problem, point))]
      .filter(({ needs }) => !needs.every(isGiven))
      .map((measure) => ({
        path: pointLimits(problem).find((limit) => limit.point === point && limit.measure === measure)
          ?.path ?? ['points', point],
        message: `${results} hold α, CL, CD and CM only. Do without ${measure.symbol}, ${CURE}`,
      })),
  ]);
}
