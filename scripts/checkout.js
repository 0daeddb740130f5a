import { existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder } from '../bin/launcher/launch.js';
import { say } from '../bin/launcher/processes.js';
import { buildHeadlessLibrary } from '../xfoil/build.js';
import { compiler, ensureInstalled } from './system-packages.js';
import { run } from './tools.js';

/** @typedef {{ version: string, optional?: boolean, os?: string[], cpu?: string[] }} LockedPackage */

const bundleSources = [
  'bin',
  'resources',
  'src-main',
  'src-renderer',
  'src-shared',
  'electron.vite.config.ts',
  'package.json',
  'package-lock.json',
];

const preloadLibrary = 'xfoil/libfoilwright-headless.so';

/** Written once a build is complete, and dated when it began. */
const buildStamp = 'out/.built';

/** @param {string} path */
const inCheckout = (path) => join(packageFolder, path);

/**
 * Brings the npm packages, XFOIL's preload library and the bundles up to date.
 * @returns {Promise<void>}
 */
export async function ensureBuilt() {
  if (!hasLockedPackages()) {
    say('Installing npm packages.');
    // No package needs its install script. `npm install --global GIT_URL` leaks its flag into this call.
    await run('npm', ['install', '--no-save', '--include=dev', '--ignore-scripts', '--global=false']);
  }
  if (process.platform === 'linux' && lastChange('xfoil/headless.c') > lastChange(preloadLibrary)) {
    await buildPreload().catch((error) => say(`${error.message} Debian's XFOIL cannot run until then.`));
  }
  if (Math.max(...bundleSources.map(lastChange)) > lastChange(buildStamp)) {
    say('Building Foilwright.');
    const began = new Date();
    await run('electron-vite', ['build', '--logLevel=warn', '--ignoreConfigWarning']);
    writeFileSync(inCheckout(buildStamp), '');
    utimesSync(inCheckout(buildStamp), began, began);
  }
}

/** @returns {Promise<void>} */
async function buildPreload() {
  await ensureInstalled(compiler);
  say('Compiling the library that lets XFOIL run with no display.');
  buildHeadlessLibrary();
}

/** @returns {boolean} */
function hasLockedPackages() {
  const installed = lockedPackages('node_modules/.package-lock.json');
  return Object.entries(lockedPackages('package-lock.json')).every(
    ([path, locked]) => !isNeededHere(path, locked) || installed[path]?.version === locked.version,
  );
}

/**
 * An old Node's npm silently skips this system's native bindings, which are listed as optional.
 * @param {string} path
 * @param {LockedPackage} locked
 * @returns {boolean}
 */
function isNeededHere(path, { optional, os = [], cpu = [] }) {
  if (!optional) return path !== '';
  return os.includes(process.platform) && cpu.includes(process.arch) && !path.includes('musl');
}

/**
 * @param {string} lockFile
 * @returns {Record<string, LockedPackage>}
 */
function lockedPackages(lockFile) {
  return existsSync(inCheckout(lockFile))
    ? JSON.parse(readFileSync(inCheckout(lockFile), 'utf8')).packages
    : {};
}

/**
 * @param {string} path
 * @returns {number} When it, or anything inside it, last changed; 0 if it does not exist.
 */
function lastChange(path) {
  const entry = statSync(inCheckout(path), { throwIfNoEntry: false });
  if (!entry) return 0;
  const inside = entry.isDirectory() ? readdirSync(inCheckout(path)) : [];
  return Math.max(entry.mtimeMs, ...inside.map((name) => lastChange(join(path, name))));
}
