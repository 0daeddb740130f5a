import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PointResult, Pressure } from '../../../src-shared/flow.ts';
import { withWorkspace } from '../process/workspace.ts';
import { readPressure, readSolves, readVersion } from './output.ts';
import { converse, type Program } from './program.ts';
import { pressureFile, type Recipe, SECTION_FILE, sectionText } from './recipe.ts';

export interface Answer {
  point: PointResult;
  pressure: Pressure | null;
}

export function failedWith(cause: string): Answer {
  return { point: { status: 'failed', cause }, pressure: null };
}

export interface XfoilRun {
  /** One for each step, up to the one at which the process ended. Never empty. */
  answers: Answer[];
  /** It hung or crashed, which may be the machine's doing, so the run is not worth remembering. */
  broken: boolean;
  version: string | null;
}

function savedPressure(folder: string, stepIndex: number): Pressure | null {
  const file = join(folder, pressureFile(stepIndex));
  return existsSync(file) ? readPressure(readFileSync(file, 'latin1')) : null;
}

/** Runs one XFOIL process in a folder of its own. */
export function runXfoil(program: Program, recipe: Recipe, signal: AbortSignal): Promise<XfoilRun> {
  return withWorkspace({ [SECTION_FILE]: sectionText(recipe.section) }, async (workspace) => {
    const { output, failure } = await converse(program, recipe, workspace, signal);
    const version = readVersion(output);
    const answers: Answer[] = [];
    for (const [index, reading] of readSolves(output).slice(0, recipe.steps.length).entries()) {
      if ('cd' in reading) {
        const pressure = savedPressure(workspace.folder, index);
        answers.push({ point: { ...reading, status: 'converged' }, pressure });
      } else {
        answers.push(failedWith(reading.cause));
        if (reading.final || recipe.stopAtFailure) return { answers, broken: false, version };
      }
    }
    const broken = answers.length < recipe.steps.length;
    if (broken) answers.push({ point: failure, pressure: null });
    return { answers, broken, version };
  });
}
