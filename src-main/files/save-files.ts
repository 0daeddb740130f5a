import { existsSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { attempt } from 'es-toolkit';
import { UserError } from '../../src-shared/errors.ts';
import { decodeText } from '../../src-shared/formats/text.ts';
import {
  holdsExportedMeasurements,
  holdsInput,
  holdsMeasurements,
  isProblemFile,
  type Logged,
} from './irreplaceable.ts';
import { fileFault, filesRead, writeTextFile } from './text-file.ts';
import { isFile } from './typed-path.ts';

export interface OutputFile {
  path: string;
  text: string;
  /** A campaign's history, which carries on the measurements of its earlier ones. */
  isHistory?: boolean;
}

/** The campaign that files are saved from, and the paths that it was read from. */
export interface Origin extends Logged {
  inputs: string[];
}

type Planned = Omit<OutputFile, 'text'> & { text?: string };

/** The same for every way to a file: links of either kind, relative paths and letter case. */
function identityOf(path: string): string {
  const [, stats] = attempt(() => statSync(path, { bigint: true }));
  return stats?.isFile() ? `${stats.dev}:${stats.ino}` : resolve(path);
}

function isSameFile(one: string, other: string): boolean {
  return identityOf(one) === identityOf(other);
}

function presentText(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    throw fileFault('write', path, error);
  }
}

function reasonToKeep({ path, text, isHistory }: Planned, origin?: Origin): string | null {
  const present = presentText(path);
  if (present === '' || present === text) return null;
  if (present.includes('\0')) return 'is not a text file, and may hold measurements';
  if (holdsMeasurements(present, isHistory ? origin : undefined)) return 'holds measurements';
  if (holdsExportedMeasurements(present, text)) return 'is the export of a campaign with measurements';
  if (isProblemFile(present)) return 'is a problem file';
  const isInput = [...filesRead(), ...(origin?.inputs ?? [])].some((input) => isSameFile(input, path));
  return isInput || (origin && holdsInput(present, origin.state)) ? 'is one of the input files' : null;
}

/** The one rule for a user's files: an input, or a file that holds measurements, is never replaced. */
export function requireReplaceable(file: Planned, origin?: Origin): void {
  const reason = isFile(file.path) && reasonToKeep(file, origin);
  if (!reason) return;
  throw new UserError(`${file.path} ${reason}, so it is left as it is. Save under another name.`, 'conflict');
}

/** Writes none of the files unless all of them may be written. */
export function saveFiles(files: OutputFile[], origin?: Origin): void {
  for (const [place, file] of files.entries()) {
    requireReplaceable(file, origin);
    const isTaken = files.slice(0, place).some(({ path }) => isSameFile(path, file.path));
    const isStream = existsSync(file.path) && !isFile(file.path);
    if (isTaken && !isStream)
      throw new UserError(`${file.path} is named for two of the files. Give each a name of its own.`);
  }
  for (const { path, text } of files) writeTextFile(path, text);
}
