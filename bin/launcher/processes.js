// Runs before the switch to a fit Node, so it keeps to what Node 12 can parse.
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

/** @typedef {{ code: number | null, signal: NodeJS.Signals | null, interrupted: boolean }} Ending */

/** @type {NodeJS.Signals[]} */
const endingSignals = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/**
 * Writes to standard error, as standard output may have to be JSON alone.
 * @param {string} message
 * @returns {void}
 */
export function say(message) {
  process.stderr.write(`${message}\n`);
}

/**
 * Looks a program up by hand, since this runs before any npm package is installed.
 * @param {string} name
 * @returns {string | undefined}
 */
export function findProgram(name) {
  const file = process.platform === 'win32' ? `${name}.exe` : name;
  const folders = (process.env.PATH || '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file)).find(isExecutable);
}

/**
 * @param {string} path
 * @returns {boolean}
 */
export function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Waits for a child, passing on to it the signals that would have ended this process.
 * @param {import('node:child_process').ChildProcess} child
 * @returns {Promise<Ending>}
 */
export function supervise(child) {
  let interrupted = false;
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => {
    interrupted = true;
    // On Windows the console has told the child already, and `kill` would cut its shutdown short.
    if (process.platform !== 'win32') child.kill(signal);
  };
  for (const signal of endingSignals) process.on(signal, forward);
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', (code, signal) => resolve({ code, signal, interrupted }));
  }).finally(() => {
    for (const signal of endingSignals) process.off(signal, forward);
  });
}

/**
 * Ends this process as its child ended.
 * @param {Ending} ending
 * @returns {void}
 */
export function endLike({ code, signal }) {
  process.exitCode = code === null ? 1 : code;
  if (signal) process.kill(process.pid, signal);
}
