import { basename } from 'node:path';
import { isEqual, isPlainObject } from 'es-toolkit';
import { plainNacaName } from '../../src-shared/airfoil/naca.ts';
import { readCoordinates } from '../../src-shared/airfoil/read-coordinates.ts';
import type { NamedSection } from '../../src-shared/airfoil/section.ts';
import { UserError } from '../../src-shared/errors.ts';
import { matchName } from '../../src-shared/formats/typed-values.ts';
import { evaluatorOf } from '../../src-shared/problem/evaluators.ts';
import { parseProblem } from '../../src-shared/problem/parse.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import type { Study } from '../../src-shared/study/study.ts';
import { bundledPoolFor, readPool } from '../evaluation/pool.ts';
import { listExamples } from '../files/load-problem.ts';
import { isBareName } from '../files/typed-path.ts';
import { requireLikelyFlow } from './pool-check.ts';
import type { Source } from './source.ts';

function baselineIn(source: Source, path: string): NamedSection {
  const file = source.open(path);
  const { name, section } = readCoordinates(file.text, file.name);
  return { name, section };
}

/** Puts coordinates in place of the path that an inline problem gives as its baseline. */
export function readInlineBaseline(source: Source, input: unknown): void {
  const shape = isPlainObject(input) && isPlainObject(input.problem) ? input.problem.shape : undefined;
  if (!isPlainObject(shape) || typeof shape.baseline !== 'string') return;
  const typed = shape.baseline.trim();
  shape.baseline = plainNacaName(typed) ?? baselineIn(source, typed);
}

export function namesExample(source: Source, path: string): boolean {
  return isBareName(path) && !source.has(path);
}

/**
 * Examples and defaults change between releases, as when `freedom` was 1 unless given. Where that is all that
 * parts a file's problem from the one that its folder has begun, the study goes on with the one begun.
 */
export function asBegun(problem: Problem, begun: Problem | undefined, isExample: boolean): Problem {
  if (!begun) return problem;
  const kept = { ...begun, evaluator: problem.evaluator };
  const withOldDefaults = { ...problem, shape: { freedom: 1, ...problem.shape } };
  return (isExample ? kept.name === problem.name : isEqual(kept, withOldDefaults)) ? kept : problem;
}

export function namedProblem(source: Source, path: string): Problem {
  if (!namesExample(source, path)) {
    const file = source.open(path);
    return parseProblem(file.text, file.name, (baseline) => baselineIn(file, baseline));
  }
  const examples = listExamples();
  const ids = examples.map(({ id }) => id);
  const example = examples.find(({ id }) => id === matchName(path, ids));
  if (example) return example.problem;
  throw new UserError(`there is no file or example named "${path}". The examples are ${ids.join(', ')}.`);
}

/** The bundled pool stands in for XFOIL wherever it holds every design, unless the study says `none`. */
export function poolOf(source: Source, problem: Problem, path: string | undefined): Study['pool'] {
  if (path?.toLowerCase() === 'none') return null;
  if (path !== undefined) {
    const file = source.open(path);
    const rows = readPool(file.text, problem, file.name, (pool) =>
      requireLikelyFlow(pool, problem, file.name),
    );
    return { name: basename(file.name), rows };
  }
  const rows = evaluatorOf(problem).repeatable ? bundledPoolFor(problem) : null;
  return rows && { name: 'the bundled pool', rows };
}
