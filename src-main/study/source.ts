import { readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../../src-shared/errors.ts';
import { matchName } from '../../src-shared/formats/typed-values.ts';
import { readTextFile } from '../files/text-file.ts';
import { beside, isBareName, isFile, portable } from '../files/typed-path.ts';
import { bundledPath } from '../paths.ts';

/** A file's text, and the way to the files that it names. */
export interface Source {
  name: string;
  text: string;
  has(path: string): boolean;
  open(path: string): Source;
}

function diskSource(name: string): Source {
  return {
    name,
    text: readTextFile(name),
    has: (path) => isFile(beside(name, path)),
    open: (path) => diskSource(beside(name, path)),
  };
}

/** Files that were picked together in the app, which knows their names but not their folders. */
export function pickedSource(files: Record<string, string>, name: string): Source {
  const find = (path: string): string | undefined =>
    Object.keys(files).find((each) => each.toLowerCase() === basename(portable(path)).toLowerCase());
  const found = find(name);
  if (found === undefined) {
    throw new UserError(`The study needs ${name}. Open the study file together with that file.`, 'not-found');
  }
  return {
    name: found,
    text: files[found],
    has: (path) => find(path) !== undefined,
    open: (path) => pickedSource(files, path),
  };
}

export function bundledStudyIds(): string[] {
  return readdirSync(bundledPath('resources', 'studies'))
    .map((file) => basename(file, '.yaml'))
    .sort();
}

export function bundledSource(name: string): Source {
  const id = matchName(name, bundledStudyIds());
  if (id) return diskSource(bundledPath('resources', 'studies', `${id}.yaml`));
  throw new UserError(
    `There is no study file or bundled study named "${name}". The bundled ones are ${bundledStudyIds().join(', ')}.`,
    'not-found',
  );
}

/** A study file's path or, where no such file exists, the name of a bundled study. */
export function studySource(pathOrName: string): Source {
  return isBareName(pathOrName) && !isFile(pathOrName) ? bundledSource(pathOrName) : diskSource(pathOrName);
}
