import { randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, UserError } from '../../src-shared/errors.ts';
import { decodeText, MEGABYTE, tooLarge } from '../../src-shared/formats/text.ts';

const DEFAULT_MEGABYTES = 20;
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file. Check the path',
  ENOTDIR: 'a part of that path is a file, not a folder',
  EEXIST: 'a part of that path is a file, not a folder',
  EISDIR: 'it is a folder. Give the name of a file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied, or another program has it open',
  EBUSY: 'another program has it open. Close it there and try again',
  EROFS: 'the disk is read-only. Choose another folder',
  ENOSPC: 'the disk is full. Free some space and try again',
  EDQUOT: 'your disk quota is used up. Free some space and try again',
  ENAMETOOLONG: 'the name is too long',
};

const read = new Set<string>();

/** The real paths of the files that this process has read: for a command, its inputs. */
export function filesRead(): string[] {
  return [...read];
}

export function fileFault(action: 'read' | 'write', path: string, error: unknown): UserError {
  if (error instanceof UserError) return error;
  const { code = '' } = error as NodeJS.ErrnoException;
  const message = `Cannot ${action} ${path}: ${CAUSES[code] ?? messageOf(error)}.`;
  return new UserError(message, code === 'ENOENT' ? 'not-found' : 'invalid', { cause: error });
}

export function readTextFile(path: string, megabytes: number = DEFAULT_MEGABYTES): string {
  try {
    const stats = statSync(path);
    if (stats.isCharacterDevice()) throw new UserError(`Cannot read ${path}: it is a device, not a file.`);
    if (stats.size > megabytes * MEGABYTE) throw tooLarge(path, megabytes);
    if (stats.isFile()) read.add(realpathSync(path));
    return decodeText(readFileSync(path));
  } catch (error) {
    throw fileFault('read', path, error);
  }
}

function replaceFile(path: string, text: string, mode?: number): void {
  const draft = join(dirname(path), `.${randomUUID()}.tmp`);
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, text, { flush: true, mode });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/**
 * Writes all of the text or none: a crash or a full disk leaves the old file as it was.
 * A path that the user gave goes through `saveFiles` instead.
 */
export function writeTextFile(path: string, text: string): void {
  try {
    const existing = existsSync(path) ? statSync(path) : null;
    if (!existing) replaceFile(path, text);
    else if (existing.isFile()) replaceFile(realpathSync(path), text, existing.mode);
    // A pipe or a device, such as standard output, must be written to and not replaced.
    else writeFileSync(path, text);
  } catch (error) {
    throw fileFault('write', path, error);
  }
}
