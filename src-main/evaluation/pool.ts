import { isEqual, once } from 'es-toolkit';
import { UserError } from '../../src-shared/errors.ts';
import type { PointResult } from '../../src-shared/flow.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { evaluatorFaults } from '../../src-shared/problem/evaluator-faults.ts';
import { EVALUATORS } from '../../src-shared/problem/evaluators.ts';
import { levelCount, levelsOf } from '../../src-shared/problem/grid.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { loadProblem } from '../files/load-problem.ts';
import { readTextFile } from '../files/text-file.ts';
import { bundledPath } from '../paths.ts';
import type { Evaluator } from './contract.ts';
import { quantitiesOf } from './pool/layout.ts';
import { type Pool, readPool } from './pool/read.ts';
import { freestreamOf } from './xfoil/recipe.ts';

export { type Pool, readPool };

const bundledProblem = once(() => loadProblem(bundledPath('resources', 'examples', 'paper-benchmark.yaml')));

/** The bundled results, if they answer every design that this problem can ask for. */
export function bundledPoolFor(problem: Problem): Pool | null {
  const { shape, points } = problem;
  const source = bundledProblem();
  const sameJob =
    shape.family === source.shape.family &&
    !shape.baseline &&
    !shape.flap &&
    shape.trailingEdgeGap === undefined &&
    points.length === 1 &&
    evaluatorFaults(problem, EVALUATORS.pool).length === 0 &&
    isEqual(freestreamOf(points[0]), freestreamOf(source.points[0]));
  if (!sameJob) return null;
  const quantities = quantitiesOf(problem);
  const within = designSpace(source).variables.every((pooled) => {
    const known: unknown[] = levelsOf(pooled);
    const axis = designSpace(problem).variables.find(({ name }) => name === pooled.name);
    if (!axis) return known.includes(quantities[pooled.name]);
    const count = levelCount(axis);
    return count > 0 && count <= known.length && levelsOf(axis).every((level) => known.includes(level));
  });
  if (!within) return null;
  const file = bundledPath('resources', 'pools', 'paper-benchmark.csv');
  return readPool(readTextFile(file), problem, file);
}

export function poolEvaluator(pool: Pool): Evaluator {
  const names = Object.keys(pool[0]?.design ?? {});
  const keyOf = (design: Design): string => names.map((name) => design[name]).join();
  const known = new Map(pool.map(({ design, coefficients }) => [keyOf(design), coefficients]));
  const evaluator: Evaluator = {
    async solve({ design }) {
      if (!design) throw new UserError('A pool holds no baseline. Remove it from the problem, or use XFOIL.');
      const coefficients = known.get(keyOf(design));
      const point: PointResult = coefficients
        ? { ...coefficients, status: 'confirmed' }
        : { status: 'failed', cause: 'The pool has no result for this design' };
      return { evaluation: { source: 'pool', points: [point], solverRuns: 0 }, pressures: [null] };
    },
    // A result that a fork or a new campaign took over may have been solved only once.
    confirm: (job, _first, signal) => evaluator.solve(job, signal),
  };
  return evaluator;
}
