import { execFileSync } from 'node:child_process';
import { existsSync, realpathSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const thisFile = fileURLToPath(import.meta.url);
const folder = dirname(thisFile);

/**
 * Compiles the library that lets Debian's XFOIL run with no display, unless it is up to date.
 * @returns {string | null} Its path, or null outside Linux, where nothing needs it.
 */
export function buildHeadlessLibrary() {
  if (process.platform !== 'linux') return null;
  const compiler = process.env.CC || 'cc';
  const library = join(folder, 'libfoilwright-headless.so');
  const source = join(folder, 'headless.c');
  if (existsSync(library) && statSync(library).mtimeMs >= statSync(source).mtimeMs) return library;
  // Built aside and renamed, so that an XFOIL which starts meanwhile never loads half a file.
  const draft = join(folder, `draft-${process.pid}.so`);
  try {
    // Linked to nothing, it loads on any distribution and builds without the C library's headers.
    execFileSync(compiler, ['-shared', '-fPIC', '-nostdlib', '-s', '-o', draft, source]);
  } catch (error) {
    const cure = 'Install a C compiler (on Debian or Ubuntu: sudo apt-get install gcc) and try again.';
    throw new Error(`Could not build XFOIL's headless library: ${String(error).trim()}\n${cure}`);
  }
  renameSync(draft, library);
  return library;
}

if (process.argv[1] && realpathSync(process.argv[1]) === thisFile) {
  try {
    buildHeadlessLibrary();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
