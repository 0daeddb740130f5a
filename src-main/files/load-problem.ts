import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { matchName } from '../../src-shared/formats/typed-values.ts';
import { parseProblem } from '../../src-shared/problem/parse.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { bundledPath } from '../paths.ts';
import { loadSection } from './load-section.ts';
import { readTextFile } from './text-file.ts';
import { beside, isBareName, isFile } from './typed-path.ts';

export interface Example {
  id: string;
  problem: Problem;
}

const FIRST_EXAMPLE = 'paper-benchmark';

function readProblemFile(path: string): Problem {
  return parseProblem(readTextFile(path), path, (baseline) => loadSection(beside(path, baseline)));
}

function exampleIds(): string[] {
  const files = readdirSync(bundledPath('resources', 'examples')).filter((file) => file.endsWith('.yaml'));
  return [...new Set([FIRST_EXAMPLE, ...files.map((file) => basename(file, '.yaml')).sort()])];
}

function readExample(id: string): Problem {
  return readProblemFile(bundledPath('resources', 'examples', `${id}.yaml`));
}

export function listExamples(): Example[] {
  return exampleIds().map((id) => ({ id, problem: readExample(id) }));
}

/** A problem file's path or, where no such file exists, the name of a bundled example. */
export function loadProblem(pathOrExample: string): Problem {
  if (!isBareName(pathOrExample) || isFile(pathOrExample)) return readProblemFile(pathOrExample);
  const ids = exampleIds();
  const id = matchName(pathOrExample, ids);
  if (id) return readExample(id);
  throw new UserError(
    `There is no problem file or example named "${pathOrExample}". The examples are ${ids.join(', ')}.`,
    'not-found',
  );
}
