import { delimiter } from 'node:path';
import { execa } from 'execa';
import type { PointResult } from '../../../src-shared/flow.ts';
import { bundledPath } from '../../paths.ts';
import { systemEnvironment } from '../process/environment.ts';
import type { Workspace } from '../process/workspace.ts';
import { DIVERGED, NOT_CONVERGED, SOLVE_START } from './output.ts';
import { ITERATION_LIMIT, type Recipe, scriptOf } from './recipe.ts';

export const HEADLESS_LIBRARY = 'libfoilwright-headless.so';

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

function environmentOf({ preload }: Program): NodeJS.ProcessEnv {
  const system = systemEnvironment();
  if (!preload) return system;
  // LD_PRELOAD splits at spaces, so it takes a bare name and the folder goes in the search path.
  const searchPath = [bundledPath('xfoil'), system.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  return { ...system, LD_PRELOAD: HEADLESS_LIBRARY, LD_LIBRARY_PATH: searchPath };
}

/** The path is an argument to the shell, never part of its script. */
function commandOf(path: string, cpuSeconds: number): [file: string, options: string[]] {
  if (WINDOWS) return [path, []];
  return ['/bin/sh', ['-c', `ulimit -c 0; ulimit -t ${cpuSeconds}; exec "$0"`, path]];
}

function failureOf(
  ending: { timedOut: boolean; signal?: string; code?: string; exitCode?: number },
  complaint: string,
): Transcript['failure'] {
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
  const child = execa(...commandOf(program.path, cpuSeconds), {
    cwd: folder,
    env: environmentOf(program),
    extendEnv: false,
    buffer: false,
    timeout: cpuSeconds * WALL_SECONDS_PER_CPU_SECOND * 1000,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
    killDescendants: true,
    reject: false,
  });
  guard(child.pid);
  child.stdin.end(scriptOf(recipe));

  let output = '';
  let rest = '';
  let tail = '';
  child.stdout.setEncoding('latin1').on('data', (chunk: string) => {
    if (output.length > MAX_OUTPUT_CHARACTERS) return void child.kill();
    output += chunk;
    rest += chunk;
    const begun = rest.lastIndexOf(SOLVE_START);
    if (begun > 0) {
      if (isLast(rest.slice(0, begun))) child.kill();
      rest = rest.slice(begun);
    }
    tail = tail.slice(-40) + chunk;
    if (DIVERGED.test(tail) || (recipe.stopAtFailure && NOT_CONVERGED.test(tail))) child.kill();
  });
  let complaint = '';
  child.stderr.setEncoding('utf8').on('data', (chunk: string) => {
    complaint = (complaint + chunk).slice(0, MAX_COMPLAINT_CHARACTERS);
    if (CRASH_NOTICE.test(complaint)) child.kill();
  });
  const ending = await child;
  signal.throwIfAborted();
  return { output, rest, failure: failureOf(ending, complaint) };
}
