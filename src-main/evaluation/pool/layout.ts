import { union } from 'es-toolkit';
import { UserError } from '../../../src-shared/errors.ts';
import { evaluatorFaults } from '../../../src-shared/problem/evaluator-faults.ts';
import { EVALUATORS } from '../../../src-shared/problem/evaluators.ts';
import type { Problem } from '../../../src-shared/problem/schema.ts';
import { designSpace } from '../../../src-shared/problem/space.ts';

export const MAX_POOL_DESIGNS = 200_000;
export const RESULT_COLUMNS = ['alpha', 'cl', 'cd', 'cm'] as const;

/** The variables, then the results. It throws for a problem that no pool can serve. */
export function poolColumns(problem: Problem): string[] {
  const { variables, gridSize } = designSpace(problem);
  if (problem.points.length > 1 || gridSize === null || gridSize > MAX_POOL_DESIGNS) {
    throw new UserError(
      `A pool needs a problem with one operating point, a step on every variable, and at most ${MAX_POOL_DESIGNS} designs.`,
    );
  }
  const [fault] = evaluatorFaults(problem, EVALUATORS.pool);
  if (fault) throw new UserError(fault.message);
  return union(
    variables.map(({ name }) => name),
    RESULT_COLUMNS,
  );
}

/** What the problem says of its shape and its point, by name: a range where it varies, or a number. */
export function quantitiesOf({ shape, points }: Problem): Record<string, unknown> {
  return { ...shape, ...points[0] };
}
