import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { attempt } from 'es-toolkit';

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

/** Windows finds a file whatever the case of its letters. Here that holds where only one file fits. */
function inAnyCase(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = inAnyCase(dirname(path));
  const names = attempt(() => readdirSync(folder))[1] ?? [];
  const fitting = names.filter((name) => name.toLowerCase() === basename(path).toLowerCase());
  return join(folder, fitting.length === 1 ? fitting[0] : basename(path));
}

/** Where a path that is typed in `file` leads. */
export function beside(file: string, typed: string): string {
  return inAnyCase(resolve(dirname(file), portable(typed)));
}

/** The path or, where that is taken, the first free one of NAME-2, NAME-3 and so on. */
export function unusedPath(path: string): string {
  const { dir, name, ext } = parse(path);
  let free = path;
  for (let count = 2; existsSync(free); count++) free = join(dir, `${name}-${count}${ext}`);
  return free;
}
