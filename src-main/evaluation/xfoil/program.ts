import { type ChildProcess, spawn } from 'node:child_process';
import { addAbortListener } from 'node:events';
import { closeSync, openSync, readSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { noop } from 'es-toolkit';
import type { PointResult } from '../../../src-shared/flow.ts';
import { endTree } from '../../../xfoil/end-tree.mjs';
import { bundledPath } from '../../paths.ts';
import { systemEnvironment } from '../process/environment.ts';
import type { Workspace } from '../process/workspace.ts';
import { DIVERGED, NOT_CONVERGED, SOLVE_START } from './output.ts';
import { ITERATION_LIMIT, type Recipe, scriptOf } from './recipe.ts';

export const HEADLESS_LIBRARY = 'libfoilwright-headless.so';

/** XFOIL writes a line at a time. Through a pipe, each would wake this process, at a fifth of a solve's cost. */
const OUTPUT_FILE = 'output.txt';
/** About one iteration. */
const POLL_MILLISECONDS = 3;
const MAX_OUTPUT_CHARACTERS = 16e6;
const MAX_COMPLAINT_CHARACTERS = 300;
/** A slow machine's, on the finest panelling. */
const ITERATIONS_PER_SECOND = 120;
const WINDOWS = process.platform === 'win32';
/** The wall limit only backs up the CPU limit, where there is one, so load seldom changes a result. */
const WALL_SECONDS_PER_CPU_SECOND = WINDOWS ? 3 : 6;
/** gfortran prints this and then a backtrace, which takes longer than a solve. */
const CRASH_NOTICE = /Program received signal (SIG[A-Z]+):/;

export interface Program {
  path: string;
  /** Whether it needs the headless library preloaded. */
  preload: boolean;
}

interface Transcript {
  output: string;
  /** The end of the output, from the last solve that began. */
  rest: string;
  /** What to report for a step that the process did not finish. */
  failure: Extract<PointResult, { cause: string }>;
}

interface Ending {
  exitCode?: number | null;
  signal?: string | null;
  /** Why it could not be started. */
  code?: string;
}

function environmentOf({ preload }: Program): NodeJS.ProcessEnv {
  const system = { ...systemEnvironment(), GFORTRAN_UNBUFFERED_PRECONNECTED: 'y' };
  if (!preload) return system;
  // LD_PRELOAD splits at spaces, so it takes a bare name and the folder goes in the search path.
  const searchPath = [bundledPath('xfoil'), process.env.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  return { ...system, LD_PRELOAD: HEADLESS_LIBRARY, LD_LIBRARY_PATH: searchPath };
}

/** The path is an argument to the shell, never part of its script. */
function commandOf(path: string, cpuSeconds: number): [file: string, options: string[]] {
  if (WINDOWS) return [path, []];
  return ['/bin/sh', ['-c', `ulimit -c 0; ulimit -t ${cpuSeconds}; exec "$0"`, path]];
}

function endingOf(child: ChildProcess): Promise<Ending> {
  return new Promise((resolve) => {
    child.on('error', ({ code }: NodeJS.ErrnoException) => resolve({ code }));
    child.on('close', (exitCode, signal) => resolve({ exitCode, signal }));
  });
}

const chunkBuffer = Buffer.alloc(2 ** 16);

/** Hands over what an open file has gained since it was last read. */
function readOn(file: number, hear: (chunk: string) => void): void {
  for (let size = readSync(file, chunkBuffer); size > 0; size = readSync(file, chunkBuffer))
    hear(chunkBuffer.toString('latin1', 0, size));
}

function failureOf(ending: Ending & { timedOut: boolean }, complaint: string): Transcript['failure'] {
  const signal = CRASH_NOTICE.exec(complaint)?.[1] ?? ending.signal;
  // The kernel enforces the CPU limit with one of these two.
  if (ending.timedOut || signal === 'SIGKILL' || signal === 'SIGXCPU') {
    return { status: 'timeout', cause: 'XFOIL hung and was stopped' };
  }
  const how = signal ?? ending.code ?? `exit code ${ending.exitCode}`;
  const [said] = complaint.trim().split('\n');
  const what = ending.exitCode === 0 ? 'ended with no result' : `crashed with ${how}`;
  return { status: 'failed', cause: `XFOIL ${what}${said && ` (${said})`}` };
}

/**
 * Feeds XFOIL its script, and ends it as soon as its output shows that nothing more will come, or is needed.
 * `isLast` hears the output so far each time that a solve begins, when the files of the one before are whole.
 */
export async function converse(
  program: Program,
  recipe: Recipe,
  { folder, guard }: Workspace,
  signal: AbortSignal,
  isLast: (news: string) => boolean,
): Promise<Transcript> {
  const { steps, iterations = ITERATION_LIMIT } = recipe;
  const cpuSeconds = 2 + Math.floor((steps.length * iterations) / ITERATIONS_PER_SECOND);
  signal.throwIfAborted();
  const [written, read] = ['w', 'r'].map((flags) => openSync(join(folder, OUTPUT_FILE), flags));
  const child = spawn(...commandOf(program.path, cpuSeconds), {
    cwd: folder,
    env: environmentOf(program),
    stdio: ['pipe', written, 'pipe'],
    detached: !WINDOWS,
    windowsHide: true,
  });
  closeSync(written);
  guard(child.pid);
  // A program that dies unread shows that by how it ends.
  child.stdin?.on('error', noop).end(scriptOf(recipe));
  let isOver = false;
  const stop = (): void => {
    if (!isOver && child.pid !== undefined) void endTree(child.pid, 'SIGKILL');
    isOver = true;
  };

  let output = '';
  let rest = '';
  let tail = '';
  const hear = (chunk: string): void => {
    if (output.length > MAX_OUTPUT_CHARACTERS) {
      stop();
      return;
    }
    output += chunk;
    rest += chunk;
    const begun = rest.lastIndexOf(SOLVE_START);
    if (begun > 0) {
      if (isLast(rest.slice(0, begun))) stop();
      rest = rest.slice(begun);
    }
    tail = tail.slice(-40) + chunk;
    if (DIVERGED.test(tail) || (recipe.stopAtFailure && NOT_CONVERGED.test(tail))) stop();
  };
  let complaint = '';
  child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
    complaint = (complaint + chunk).slice(0, MAX_COMPLAINT_CHARACTERS);
    if (CRASH_NOTICE.test(complaint)) stop();
  });
  const overdue = AbortSignal.timeout(cpuSeconds * WALL_SECONDS_PER_CPU_SECOND * 1000);
  const listeners = [signal, overdue].map((each) => addAbortListener(each, stop));
  const poll = setInterval(readOn, POLL_MILLISECONDS, read, hear);
  const ending = await endingOf(child);
  isOver = true;
  clearInterval(poll);
  for (const listener of listeners) listener[Symbol.dispose]();
  readOn(read, hear);
  closeSync(read);
  signal.throwIfAborted();
  return { output, rest, failure: failureOf({ ...ending, timedOut: overdue.aborted }, complaint) };
}
