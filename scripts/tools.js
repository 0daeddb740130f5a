import { spawn } from 'node:child_process';
import { delimiter, dirname, join } from 'node:path';
import { packageFolder } from '../bin/launcher/launch.js';
import { supervise } from '../bin/launcher/processes.js';

/**
 * Runs a program in the checkout, with this Node and the checkout's tools first on the PATH.
 * @param {string} program
 * @param {string[]} [args]
 * @returns {Promise<void>} Rejects unless the program succeeds.
 */
export async function run(program, args = []) {
  const path = [join(packageFolder, 'node_modules', '.bin'), dirname(process.execPath), process.env.PATH];
  /** @type {import('node:child_process').SpawnOptions} */
  const options = {
    cwd: packageFolder,
    env: { ...process.env, PATH: path.join(delimiter) },
    // Standard output stays free for `npm pack` and for commands that print JSON.
    stdio: ['inherit', process.stderr, process.stderr],
  };
  const command = [program, ...args].join(' ');
  // On Windows npm and its tools are .cmd files, which only a shell can start.
  const child =
    process.platform === 'win32'
      ? spawn(command, { ...options, shell: true })
      : spawn(program, args, options);
  const { code, interrupted } = await supervise(child);
  if (interrupted) process.exit(130);
  if (code !== 0) throw new Error(`\`${command}\` failed.`);
}
