import { createInterface } from 'node:readline/promises';
import { findProgram, say } from '../bin/launcher/processes.js';
import { findChromium } from './chromium.js';
import { run } from './tools.js';

/**
 * @typedef {object} SystemPackage
 * @property {string} name
 * @property {() => unknown} isPresent
 * @property {string} debian Its package on Debian.
 * @property {string} elsewhere The step to take on other systems.
 */

/** @type {SystemPackage} */
export const xfoil = {
  name: 'XFOIL',
  isPresent: () => process.env.FOILWRIGHT_XFOIL || findProgram('xfoil'),
  debian: 'xfoil',
  elsewhere:
    process.platform === 'win32'
      ? 'Unzip XFOIL 6.99 from https://web.mit.edu/drela/Public/web/xfoil/ and set FOILWRIGHT_XFOIL to the path of xfoil.exe.'
      : 'Build XFOIL 6.99 from https://web.mit.edu/drela/Public/web/xfoil/ and set FOILWRIGHT_XFOIL to the path of the program.',
};

/** @type {SystemPackage} */
export const compiler = {
  name: 'A C compiler',
  isPresent: () => process.env.CC || findProgram('cc'),
  debian: 'gcc',
  elsewhere: "Install gcc with your system's package manager.",
};

/** @type {SystemPackage} */
export const chromium = {
  name: 'Chromium',
  isPresent: findChromium,
  debian: 'chromium',
  elsewhere:
    'Install Chrome from https://www.google.com/chrome/, or set FOILWRIGHT_CHROMIUM to the path of a Chromium.',
};

/**
 * Installs a missing program from Debian's packages: directly as root, after asking otherwise.
 * @param {SystemPackage} wanted
 * @returns {Promise<void>} Rejects with the step to take if the program is still missing.
 */
export async function ensureInstalled({ name, isPresent, debian, elsewhere }) {
  if (isPresent()) return;
  if (!findProgram('apt-get')) throw new Error(`${name} is not installed. ${elsewhere}`);

  const install = ['apt-get', 'install', '--yes', '--no-install-recommends', debian];
  const byHand = `Install it with \`sudo apt-get install ${debian}\`.`;
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !(await confirm(`${name} is not installed. Run \`sudo ${install.join(' ')}\`?`))) {
    throw new Error(`${name} is not installed. ${byHand}`);
  }
  /** @param {string[]} command */
  const asRoot = (command) => run(isRoot ? 'env' : 'sudo', ['DEBIAN_FRONTEND=noninteractive', ...command]);
  say(`${name} is missing: installing ${debian} with apt-get.`);
  try {
    // One unreachable source fails the update, yet the package may come from another.
    await asRoot(['apt-get', 'update', '-qq']).catch((error) => say(error.message));
    await asRoot([...install, '-qq']);
  } catch (cause) {
    throw new Error(`${name} could not be installed. ${byHand}`, { cause });
  }
}

/**
 * @param {string} question
 * @returns {Promise<boolean>} False when nobody is there to answer.
 */
async function confirm(question) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    return /^(y|yes|)$/i.test((await terminal.question(`${question} [Y/n] `)).trim());
  } finally {
    terminal.close();
  }
}
