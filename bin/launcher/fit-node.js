// Runs before the switch to a fit Node, so it keeps to what Node 12 can parse.
import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { endLike, findProgram, isExecutable, say, supervise } from './processes.js';

/** better-sqlite3 is built for Node-API 10, which came with Node 22.14. Without it, the process crashes. */
const neededNodeApi = 10;
const installedMajor = '24';

/** Set for a relaunched process, which then ties its life to its launcher's. */
const relaunchedFlag = 'FOILWRIGHT_RELAUNCHED';

/**
 * Runs `task` here if this Node is new enough, and otherwise the same command under one that is.
 * @param {() => unknown} task
 * @returns {Promise<void>}
 */
export async function onFitNode(task) {
  try {
    if (process.env[relaunchedFlag]) dieWithLauncher();
    else process.env.FOILWRIGHT_LAUNCHED_AT = String(Date.now() - 1000 * process.uptime());
    if (Number(process.versions.napi) >= neededNodeApi) await task();
    else await relaunch(cachedNode() || installNode());
  } catch (error) {
    say(error instanceof Error ? error.message : String(error));
    process.exitCode = 1;
  }
}

/**
 * @param {string} node
 * @returns {Promise<void>}
 */
async function relaunch(node) {
  const child = spawn(node, process.argv.slice(1), {
    stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
    env: { ...process.env, [relaunchedFlag]: '1' },
  });
  endLike(await supervise(child));
}

/**
 * SIGKILL cannot be passed on, but it closes the channel between the two processes.
 * @returns {void}
 */
function dieWithLauncher() {
  delete process.env[relaunchedFlag];
  const die = () => process.kill(process.pid, 'SIGKILL');
  if (!process.connected) die();
  process.on('disconnect', die);
  if (process.channel) process.channel.unref();
}

/** @returns {string} */
export function cacheFolder() {
  const { LOCALAPPDATA, XDG_CACHE_HOME } = process.env;
  if (process.platform === 'win32') return join(LOCALAPPDATA || homedir(), 'foilwright', 'Cache');
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'foilwright');
  return join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'foilwright');
}

/** @returns {string} The file that names the installed Node. */
const nodeRecord = () => join(cacheFolder(), `node-${installedMajor}.txt`);

/** @returns {string | undefined} */
function cachedNode() {
  if (!existsSync(nodeRecord())) return undefined;
  const node = readFileSync(nodeRecord(), 'utf8');
  return isExecutable(node) ? node : undefined;
}

/**
 * Each attempt has its own folder and is recorded only once complete, so that an interrupted or a
 * simultaneous one does no harm.
 * @returns {string}
 */
function installNode() {
  const need = `Foilwright needs Node 22.14 or later, and this is Node ${process.versions.node}.`;
  const cure = `Install Node ${installedMajor} from https://nodejs.org and run this again.`;
  const micromamba = findProgram('micromamba') || process.env.MAMBA_EXE;
  if (!micromamba) throw new Error(`${need} ${cure}`);

  const prefix = join(cacheFolder(), `node-${installedMajor}-${Date.now()}-${process.pid}`);
  say(`${need} Installing conda-forge's Node ${installedMajor} in ${cacheFolder()}, for Foilwright alone.`);
  mkdirSync(cacheFolder(), { recursive: true });
  const source = ['--override-channels', '--channel', 'conda-forge', `nodejs=${installedMajor}`];
  const { status } = spawnSync(micromamba, ['create', '--yes', '--quiet', '--prefix', prefix, ...source], {
    stdio: ['ignore', process.stderr, process.stderr],
  });
  if (status !== 0) throw new Error(`micromamba could not install Node. ${cure}`);

  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  writeFileSync(`${prefix}.txt`, node);
  renameSync(`${prefix}.txt`, nodeRecord());
  return node;
}
