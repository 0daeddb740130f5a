import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { downloadElectron, electronBinary, electronPackage, hasDisplay } from './electron.js';
import { endLike, say, supervise } from './processes.js';

/** An Electron that fails sooner than this never came up. */
const startUpMs = 15_000;

/**
 * @param {string} packageFolder
 * @returns {string | undefined} What rules out the desktop window before it is even tried.
 */
export function desktopObstacle(packageFolder) {
  if (!hasDisplay()) return 'there is no display';
  if (process.platform === 'linux' && process.getuid?.() === 0) {
    return "Electron's sandbox does not run as root";
  }
  return electronPackage(packageFolder) ? undefined : 'this install does not include Electron';
}

/**
 * Runs the desktop app until it quits, or tells why it cannot start.
 * @param {string} packageFolder
 * @returns {Promise<string | undefined>} The obstacle, if there was one.
 */
export async function runDesktop(packageFolder) {
  const obstacle = desktopObstacle(packageFolder);
  if (obstacle) return obstacle;
  if (!electronBinary(packageFolder)) {
    say('Downloading Electron, for the desktop window.');
    await downloadElectron(packageFolder);
  }
  const binary = electronBinary(packageFolder);
  if (!binary) return "Electron's binary could not be downloaded (`npx install-electron` shows why)";
  return runElectron(binary, packageFolder).catch((error) => `Electron could not be run (${error.message})`);
}

/**
 * @param {string} binary
 * @param {string} packageFolder
 * @returns {Promise<string | undefined>}
 */
async function runElectron(binary, packageFolder) {
  const started = Date.now();
  const electron = spawn(binary, [packageFolder], {
    stdio: ['ignore', 'inherit', 'pipe'],
    // Editors built on Electron leave this set in their terminals, and it turns Electron into plain Node.
    env: { ...process.env, ELECTRON_RUN_AS_NODE: undefined },
  });
  let log = '';
  electron.stderr.setEncoding('utf8').on('data', (text) => {
    log = (log + text).slice(-8000);
  });
  const logEnded = once(electron.stderr, 'close');
  const ending = await supervise(electron);
  // A helper process of Electron's can outlive it and hold the pipe open.
  await Promise.race([logEnded, setTimeout(500)]);
  electron.stderr.destroy();

  const failed = ending.code !== 0 && !ending.interrupted;
  if (failed && Date.now() - started < startUpMs) return explainFailure(log);
  if (failed) say(`Electron stopped unexpectedly. Your campaigns are saved. Its last messages:\n${log}`);
  endLike(ending);
  return undefined;
}

/**
 * @param {string} log What Electron wrote to standard error.
 * @returns {string}
 */
function explainFailure(log) {
  if (/sandbox/i.test(log)) return "this system refused Electron's sandbox, which Foilwright never turns off";
  if (/X server|\$DISPLAY|Wayland/.test(log)) return 'the display does not answer';
  return `Electron stopped as it started (${log.trim().split('\n').at(-1) || 'it gave no reason'})`;
}
