import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import which from 'which';
import { UserError } from '../../../src-shared/errors.ts';

export const POINT_TO_IT = 'name your own build in Settings or in FOILWRIGHT_XFOIL';
const CORRECT_IT = 'Correct the path in Settings or in FOILWRIGHT_XFOIL, or clear it to search the PATH.';
const INSTALL =
  process.platform === 'linux'
    ? 'Install it (on Debian or Ubuntu: sudo apt-get install xfoil)'
    : 'Get it from https://web.mit.edu/drela/Public/web/xfoil/ and put it on the PATH';

/** A path as a shell would take it. Windows' "Copy as path" adds the quotes. */
function asTyped(typed: string): string {
  return typed
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^~(?=$|[\\/])/, homedir);
}

/** The program that a path, a folder or a command's name stands for, or else `xfoil` on the PATH. */
export function locateXfoil(typed = ''): string {
  const wanted = asTyped(typed);
  const isFolder = existsSync(wanted) && statSync(wanted).isDirectory();
  const program = isFolder ? join(resolve(wanted), 'xfoil') : wanted;
  const found = which.sync(program || 'xfoil', { nothrow: true });
  if (found) return resolve(found);
  if (!wanted) throw new UserError(`XFOIL was not found. ${INSTALL}, or ${POINT_TO_IT}.`, 'not-found');
  if (existsSync(program) && statSync(program).isFile()) {
    const cure =
      process.platform === 'win32' ? 'Name the .exe file.' : `If it is XFOIL, run: chmod +x "${program}"`;
    throw new UserError(`${program} is not marked as a program that you may run. ${cure}`, 'unavailable');
  }
  const cause = isFolder ? `${wanted} is a folder with no xfoil in it` : `XFOIL was not found at ${wanted}`;
  throw new UserError(`${cause}. ${CORRECT_IT}`, 'not-found');
}
