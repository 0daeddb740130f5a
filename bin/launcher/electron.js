import { spawn } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { endLike, supervise } from './processes.js';

/** How long a download may take to begin. Once it has, it takes as long as it needs. */
const downloadPatienceMs = 5000;

/** @returns {boolean} */
export function hasDisplay() {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  return process.platform === 'linux' ? Boolean(DISPLAY || WAYLAND_DISPLAY) : !SSH_CONNECTION;
}

/**
 * Finds Electron's npm package without loading it, which would start a download.
 * @param {string} packageFolder
 * @returns {string | undefined}
 */
export function electronPackage(packageFolder) {
  try {
    return dirname(createRequire(join(packageFolder, 'package.json')).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

/**
 * @param {string} packageFolder
 * @returns {string | undefined} Electron's executable, if it has been downloaded.
 */
export function electronBinary(packageFolder) {
  const folder = electronPackage(packageFolder);
  if (!folder || !existsSync(join(folder, 'path.txt'))) return undefined;
  const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'));
  return existsSync(binary) ? binary : undefined;
}

/**
 * Runs Electron's own installer, and gives up soon if the network swallows its request.
 * @param {string} packageFolder
 * @returns {Promise<void>}
 */
export async function downloadElectron(packageFolder) {
  const folder = electronPackage(packageFolder);
  if (!folder) return;
  const scratch = mkdtempSync(join(tmpdir(), 'foilwright-electron-'));
  const installer = spawn(process.execPath, [join(folder, 'install.js')], {
    stdio: ['ignore', process.stderr, 'ignore'],
    env: { ...process.env, TMPDIR: scratch, TEMP: scratch },
  });
  const patience = setTimeout(() => {
    if (!holdsData(scratch) && !existsSync(join(folder, 'dist'))) installer.kill();
  }, downloadPatienceMs);
  const ending = await supervise(installer);
  clearTimeout(patience);
  rmSync(scratch, { recursive: true, force: true });
  if (ending.interrupted) endLike({ ...ending, signal: 'SIGINT' });
}

/**
 * @param {string} folder
 * @returns {boolean}
 */
function holdsData(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).some((name) => {
    const entry = statSync(join(folder, name), { throwIfNoEntry: false });
    return entry?.isFile() && entry.size > 0;
  });
}
