import { isEqual, once } from 'es-toolkit';
import { UserError } from '../../src-shared/errors.ts';
import type { PointResult } from '../../src-shared/flow.ts';
import { tidy } from '../../src-shared/formats/numbers.ts';
import { foldName } from '../../src-shared/formats/text.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { levelCount, levelsOf, snapperOf } from '../../src-shared/problem/grid.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { loadProblem } from '../files/load-problem.ts';
import { readTextFile } from '../files/text-file.ts';
import { bundledPath } from '../paths.ts';
import type { Evaluator } from './contract.ts';
import { type Pool, readPool } from './pool/read.ts';
import { streamOf } from './xfoil/recipe.ts';

export { type Pool, readPool };

const bundledProblem = once(() => loadProblem(bundledPath('resources', 'examples', 'paper-benchmark.yaml')));
const bundledPool = once(() =>
  readPool(readTextFile(bundledPath('resources', 'pools', 'paper-benchmark.csv'))),
);

/** What the problem says of each quantity that can be a variable: a range, a number, or nothing. */
function quantitiesOf({ shape, points }: Problem): Record<string, unknown> {
  return { ...shape, ...points[0] };
}

/** The rows that lie on a problem's grid, with designs in that problem's own variables. */
export function poolFor(problem: Problem, pool: Pool): Pool {
  if (problem.points.length > 1)
    throw new UserError('A pool holds one operating point, but the problem has several.');
  const { variables } = designSpace(problem);
  const absent = variables.find(({ name }) => name !== 'cl' && !pool.variables.includes(foldName(name)));
  if (absent) throw new UserError(`The pool has no column for the variable "${absent.name}".`);
  const quantities = quantitiesOf(problem);
  const fixed = [...pool.variables, 'cl'].filter((name) => typeof quantities[name] === 'number');
  const snappers = variables.map(snapperOf);
  const rows = pool.rows.flatMap(({ design, coefficients }) => {
    const values: Design = { ...design, cl: coefficients.cl };
    const own = variables.map(({ name }): [string, number] => [name, values[foldName(name)]]);
    const belongs =
      fixed.every((name) => values[name] === quantities[name]) &&
      own.every(([, value], index) => snappers[index](value) === value);
    return belongs ? { design: Object.fromEntries(own), coefficients } : [];
  });
  return { variables: variables.map(({ name }) => name), rows };
}

/** The bundled results, if they answer every design that this problem can ask for. */
export function bundledPoolFor(problem: Problem): Pool | null {
  const { shape, points } = problem;
  const source = bundledProblem();
  const sameJob =
    shape.family === source.shape.family &&
    !shape.baseline &&
    !shape.flap &&
    points.length === 1 &&
    isEqual(streamOf(points[0]), streamOf(source.points[0]));
  if (!sameJob) return null;
  const quantities = quantitiesOf(problem);
  const within = designSpace(source).variables.every((pooled) => {
    const known: unknown[] = levelsOf(pooled);
    const axis = designSpace(problem).variables.find(({ name }) => name === pooled.name);
    if (!axis) return known.includes(quantities[pooled.name]);
    const count = levelCount(axis);
    return count > 0 && count <= known.length && levelsOf(axis).every((level) => known.includes(level));
  });
  return within ? poolFor(problem, bundledPool()) : null;
}

export function poolEvaluator({ variables, rows }: Pool): Evaluator {
  const keyOf = (design: Design): string => variables.map((name) => tidy(design[name])).join();
  const known = new Map(rows.map(({ design, coefficients }) => [keyOf(design), coefficients]));
  const clash = rows.find(({ design, coefficients }) => !isEqual(known.get(keyOf(design)), coefficients));
  if (clash)
    throw new UserError(`The pool has different results for one design: ${JSON.stringify(clash.design)}.`);
  return {
    async solve({ design }) {
      if (!design) throw new UserError('A pool holds no baseline. Remove it from the problem, or use XFOIL.');
      if (!variables.every((name) => name in design)) {
        throw new UserError(`The pool's variables (${variables.join(', ')}) are not this problem's.`);
      }
      const coefficients = known.get(keyOf(design));
      const point: PointResult = coefficients
        ? { ...coefficients, status: 'confirmed' }
        : { status: 'failed', cause: 'The pool has no result for this design' };
      return { evaluation: { source: 'pool', points: [point], solverRuns: 0 }, pressures: [null] };
    },
    confirm: async (_job, first) => first,
  };
}
