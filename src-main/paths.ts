import { extname, join } from 'node:path';
import envPaths from 'env-paths';

// This file sits one folder below the package both as source and, bundled, in `out`.
const packageFolder = join(import.meta.dirname, '..');

/** A file that ships with the app. In an installer, `resources` and `xfoil` lie beside the asar. */
export function bundledPath(folder: 'resources' | 'xfoil', ...parts: string[]): string {
  const root = packageFolder.endsWith('.asar') ? join(packageFolder, '..') : packageFolder;
  return join(root, folder, ...parts);
}

export const pageFolder: string = join(packageFolder, 'out', 'renderer');

/** A worker's entry file, which lies beside this one. */
export function workerPath(name: 'browser-worker' | 'optimizer-worker' | 'study-worker'): string {
  return join(import.meta.dirname, name + extname(import.meta.filename));
}

export function dataFolder(): string {
  return process.env.FOILWRIGHT_HOME || envPaths('foilwright', { suffix: '' }).data;
}
