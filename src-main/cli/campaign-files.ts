import { resolve } from 'node:path';
import { union } from 'es-toolkit';
import { commandOf } from '../../src-shared/problem/evaluators.ts';
import type { Library } from '../campaign/library.ts';
import { type Origin, type OutputFile, saveFiles } from '../files/save-files.ts';
import { filesRead } from '../files/text-file.ts';
import { isFile } from '../files/typed-path.ts';

export function originOf(library: Library, id: string): Origin {
  const { state, entries } = library.read(id);
  return { state, entries, inputs: library.store.inputs(id) };
}

/** Adds what this command has read, and the files of the problem's own command, to the campaign's inputs. */
export function rememberInputs(library: Library, id: string): void {
  const { problem } = library.read(id).state;
  const program = commandOf(problem)?.command.map((word) => resolve(word)) ?? [];
  library.store.setInputs(id, union(library.store.inputs(id), [...filesRead(), ...program].filter(isFile)));
}

export function saveCampaignFiles(library: Library, id: string, files: OutputFile[]): void {
  const origin = originOf(library, id);
  // Once an input is gone from its place, what we save there is ours to replace.
  const vacated = files.map(({ path }) => resolve(path)).filter((path) => !isFile(path));
  const inputs = origin.inputs.filter((input) => !vacated.includes(input));
  saveFiles(files, origin);
  if (inputs.length < origin.inputs.length) library.store.setInputs(id, inputs);
}
