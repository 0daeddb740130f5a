import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import type { PointResult, Pressure } from '../../../src-shared/flow.ts';
import { bundledPath } from '../../paths.ts';
import { systemEnvironment } from '../process/environment.ts';
import { type Workspace, withWorkspace } from '../process/workspace.ts';
import { DIVERGED, NOT_CONVERGED, readPressure, readSolves, readVersion } from './output.ts';
import { pressureFile, type Recipe, SECTION_FILE, scriptOf, sectionText } from './recipe.ts';

export const HEADLESS_LIBRARY = 'libfoilwright-headless.so';

const MAX_OUTPUT_CHARACTERS = 16e6;
const WINDOWS = process.platform === 'win32';
/** The wall limit only backs up the CPU limit, where there is one, so load seldom changes a result. */
const WALL_SECONDS_PER_CPU_SECOND = WINDOWS ? 2 : 6;

export interface Program {
  path: string;
  /** Whether it needs the headless library preloaded. */
  preload: boolean;
}

export interface Answer {
  point: PointResult;
  pressure: Pressure | null;
}

export interface Run {
  /** One for each step, up to the one at which the process ended. Never empty. */
  answers: Answer[];
  /** It hung or crashed, which may be the machine's doing, so the run is not worth remembering. */
  broken: boolean;
  version: string | null;
}

type Failure = Extract<PointResult, { cause: string }>;

function environmentOf({ preload }: Program): NodeJS.ProcessEnv {
  const inherited = systemEnvironment();
  // LD_PRELOAD splits at spaces, so it takes a bare name and the folder goes in the search path.
  const searchPath = [bundledPath('xfoil'), inherited.LD_LIBRARY_PATH].filter(Boolean).join(delimiter);
  return {
    ...inherited,
    GFORTRAN_ERROR_BACKTRACE: '0',
    ...(preload && { LD_PRELOAD: HEADLESS_LIBRARY, LD_LIBRARY_PATH: searchPath }),
  };
}

/** The path is an argument to the shell, never part of its script. */
function commandOf(path: string, cpuSeconds: number): [file: string, options: string[]] {
  if (WINDOWS) return [path, []];
  return ['/bin/sh', ['-c', `ulimit -c 0; ulimit -t ${cpuSeconds}; exec "$0"`, path]];
}

async function converse(
  program: Program,
  recipe: Recipe,
  { folder, guard }: Workspace,
  signal: AbortSignal,
): Promise<{ output: string; failure: Failure }> {
  const cpuSeconds = 2 + Math.floor(recipe.steps.length / 2);
  const child = execa(...commandOf(program.path, cpuSeconds), {
    cwd: folder,
    env: environmentOf(program),
    extendEnv: false,
    buffer: { stdout: false, stderr: true },
    maxBuffer: MAX_OUTPUT_CHARACTERS,
    timeout: cpuSeconds * WALL_SECONDS_PER_CPU_SECOND * 1000,
    cancelSignal: signal,
    killSignal: 'SIGKILL',
    killDescendants: true,
    reject: false,
  });
  guard(child.pid);
  child.stdin.end(scriptOf(recipe));

  let output = '';
  let tail = '';
  child.stdout.setEncoding('latin1').on('data', (chunk: string) => {
    if (output.length > MAX_OUTPUT_CHARACTERS) return void child.kill();
    output += chunk;
    tail = tail.slice(-40) + chunk;
    if (DIVERGED.test(tail) || (recipe.stopAtFailure && NOT_CONVERGED.test(tail))) child.kill();
  });
  const ending = await child;
  signal.throwIfAborted();

  if (ending.timedOut || ending.signal === 'SIGKILL' || ending.signal === 'SIGXCPU') {
    return { output, failure: { status: 'timeout', cause: 'XFOIL hung and was stopped' } };
  }
  const complaint = ending.stderr?.trim().split('\n')[0].slice(0, 200);
  const how = [ending.signal ?? ending.code ?? `exit code ${ending.exitCode}`, complaint].filter(Boolean);
  const cause = `XFOIL ${ending.failed ? 'crashed' : 'ended with no result'} (${how.join(': ')})`;
  return { output, failure: { status: 'failed', cause } };
}

function savedPressure(folder: string, stepIndex: number): Pressure | null {
  const file = join(folder, pressureFile(stepIndex));
  return existsSync(file) ? readPressure(readFileSync(file, 'latin1')) : null;
}

/** Runs one XFOIL process in a folder of its own. */
export function runXfoil(program: Program, recipe: Recipe, signal: AbortSignal): Promise<Run> {
  return withWorkspace({ [SECTION_FILE]: sectionText(recipe.section) }, async (workspace) => {
    const { output, failure } = await converse(program, recipe, workspace, signal);
    const version = readVersion(output);
    const answers: Answer[] = [];
    for (const [index, reading] of readSolves(output).slice(0, recipe.steps.length).entries()) {
      if ('cd' in reading) {
        const pressure = savedPressure(workspace.folder, index);
        answers.push({ point: { ...reading, status: 'converged' }, pressure });
      } else {
        answers.push({ point: { status: 'failed', cause: reading.cause }, pressure: null });
        if (reading.final || recipe.stopAtFailure) return { answers, broken: false, version };
      }
    }
    const broken = answers.length < recipe.steps.length;
    if (broken) answers.push({ point: failure, pressure: null });
    return { answers, broken, version };
  });
}
