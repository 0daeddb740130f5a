import { least } from 'd3-array';
import { solveQp, stepped } from '../../../src-shared/numerics/qp.ts';
import { dot, times } from '../../../src-shared/numerics/vector.ts';
import type { Pattern } from '../../../src-shared/problem/design.ts';
import type { DesignVector } from '../design-vector.ts';
import { TUNING } from '../tuning.ts';
import { type LocalProblem, programOf } from './program.ts';

/**
 * Where a surface may turn its curvature only so often, which turns it keeps decides what kind of section it is,
 * and no climb can trade one for another. So from an optimum that has all the turns that it wants, each choice of
 * them is priced by one quadratic program, a limit at a time. Returns the point that the best choice leads to.
 */
export function withBestPatterns(
  problem: LocalProblem,
  free: DesignVector,
  hessian: Float64Array,
): { point: Float64Array; patterns: Pattern[] } {
  const choices = problem.space.designs.patterns(free.design);
  const gradient = programOf(problem, free).program.objective(free.unit).gradient();
  const stepUnder = (patterns: Pattern[]): { patterns: Pattern[]; step: Float64Array; cost: number } => {
    const { constraints, box } = programOf({ ...problem, patterns }, free).program;
    const { values, gradients } = constraints(free.unit);
    const planes = gradients().map((gradient, row) => ({ gradient, value: values[row] }));
    const { step } = solveQp({ point: free.unit, hessian, gradient, constraints: planes, box });
    const broken = planes.reduce(
      (sum, { value, gradient }) => sum - Math.min(0, value + dot(gradient, step)),
      0,
    );
    const turns = patterns.flatMap((pattern) => (typeof pattern === 'number' ? [] : pattern)).length;
    const cost =
      dot(gradient, step) + dot(step, times(hessian, step)) / 2 + broken + TUNING.climb.turnPrice * turns;
    return { patterns, step, cost };
  };

  let chosen = stepUnder(choices.map(() => Number.POSITIVE_INFINITY));
  for (const [limit, options] of choices.entries()) {
    const tried = options.map((option) => stepUnder(chosen.patterns.with(limit, option)));
    chosen = least(tried, ({ cost }) => cost) ?? chosen;
  }
  return { point: stepped(free.unit, chosen.step, 1, problem.box), patterns: chosen.patterns };
}
