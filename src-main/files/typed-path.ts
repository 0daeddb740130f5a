import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';

/** Whether it could be the name of something bundled: it has no folder and no extension. */
export function isBareName(typed: string): boolean {
  return /^[\w -]+$/.test(typed);
}

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** A file that was written on Windows names others with backslashes. */
export function portable(typed: string): string {
  return typed.replaceAll('\\', '/');
}

/** Where a path that is typed in `file` leads. */
export function beside(file: string, typed: string): string {
  return resolve(dirname(file), portable(typed));
}
