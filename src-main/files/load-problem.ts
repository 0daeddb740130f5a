import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { matchName } from '../../src-shared/formats/typed-values.ts';
import { readYaml } from '../../src-shared/formats/yaml.ts';
import { type OpenedProblem, readProblem } from '../../src-shared/problem/open.ts';
import { type Problem, problemSchema } from '../../src-shared/problem/schema.ts';
import { bundledPath } from '../paths.ts';
import { loadSection } from './load-section.ts';
import { readTextFile } from './text-file.ts';
import { beside, isBareName, isFile } from './typed-path.ts';

export interface Example {
  id: string;
  problem: Problem;
}

const FIRST_EXAMPLE = 'paper-benchmark';

function readProblemFile(path: string): OpenedProblem {
  return readProblem(readTextFile(path), path, (baseline) => loadSection(beside(path, baseline)));
}

function exampleIds(): string[] {
  const files = readdirSync(bundledPath('resources', 'examples')).filter((file) => file.endsWith('.yaml'));
  return [...new Set([FIRST_EXAMPLE, ...files.map((file) => basename(file, '.yaml')).sort()])];
}

function examplePath(id: string): string {
  return bundledPath('resources', 'examples', `${id}.yaml`);
}

/** The search for contradictions, which would hold up the home screen, is left until one is started. */
export function listExamples(): Example[] {
  return exampleIds().map((id) => ({
    id,
    problem: readYaml(readTextFile(examplePath(id)), problemSchema, id),
  }));
}

/** The path of a problem file or an Xoptfoil2 job or, where no such file exists, the name of a bundled example. */
export function openProblem(pathOrExample: string): OpenedProblem {
  if (!isBareName(pathOrExample) || isFile(pathOrExample)) return readProblemFile(pathOrExample);
  const ids = exampleIds();
  const id = matchName(pathOrExample, ids);
  if (id) return readProblemFile(examplePath(id));
  throw new UserError(
    `There is no problem file or example named "${pathOrExample}". The examples are ${ids.join(', ')}.`,
    'not-found',
  );
}

export function loadProblem(pathOrExample: string): Problem {
  return openProblem(pathOrExample).problem;
}
