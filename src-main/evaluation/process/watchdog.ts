import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { bundledPath } from '../../paths.ts';
import { systemEnvironment } from './environment.ts';

/** What there would be to clear up of one run, if this process died now. */
interface RunState {
  folder: string;
  pid?: number;
  over?: true;
}

/** An idle app does not keep a second Node in memory. */
const IDLE_MILLISECONDS = 5000;

const running = new Map<string, RunState>();
let watchdog: Socket | null = null;
let idleTimer: NodeJS.Timeout | undefined;

function startWatchdog(): Socket {
  // Detached, it survives a signal to our whole process group, and Windows closing our job object.
  const child = spawn(process.execPath, [bundledPath('xfoil', 'watchdog.mjs')], {
    cwd: tmpdir(),
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...systemEnvironment(), ELECTRON_RUN_AS_NODE: '1' },
  });
  const input = child.stdin as Socket;
  const forget = (): void => {
    if (watchdog === input) watchdog = null;
  };
  child.on('error', forget).on('exit', forget).unref();
  input.on('error', forget).unref();
  for (const run of running.values()) input.write(`${JSON.stringify(run)}\n`);
  return input;
}

function dismissWatchdog(): void {
  watchdog?.end();
  watchdog = null;
}

export function tellWatchdog(run: RunState): void {
  clearTimeout(idleTimer);
  watchdog ??= startWatchdog();
  watchdog.write(`${JSON.stringify(run)}\n`);
  if (run.over) running.delete(run.folder);
  else running.set(run.folder, run);
  if (running.size === 0) idleTimer = setTimeout(dismissWatchdog, IDLE_MILLISECONDS).unref();
}
