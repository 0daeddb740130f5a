import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PointResult, Pressure } from '../../../src-shared/flow.ts';
import { withWorkspace } from '../process/workspace.ts';
import { type LayerNode, readLayer, readPressure, readSolves, readVersion } from './output.ts';
import { converse, type Program } from './program.ts';
import { layerFile, pressureFile, type Recipe, SECTION_FILE, sectionText } from './recipe.ts';

export interface Answer {
  point: PointResult;
  pressure: Pressure | null;
  layer?: LayerNode[];
  /** It failed because the section stalls first, which is a finding and no mishap. */
  stalls?: boolean;
}

export function failedWith(cause: string): Answer {
  return { point: { status: 'failed', cause }, pressure: null };
}

export interface XfoilRun {
  /** One for each step, up to the one at which the process ended. Never empty. */
  answers: Answer[];
  /** It hung or crashed, which may be the machine's doing, so the run is not worth remembering. */
  broken: boolean;
  /** It was ended because its answers were enough, and could have given more. */
  cut: boolean;
  version: string | null;
}

function savedPressure(folder: string, stepIndex: number): Pressure | null {
  const file = join(folder, pressureFile(stepIndex));
  return existsSync(file) ? readPressure(readFileSync(file, 'latin1')) : null;
}

function savedLayer(folder: string, stepIndex: number, panels: number): Pick<Answer, 'layer'> {
  const file = join(folder, layerFile(stepIndex));
  return existsSync(file) ? { layer: readLayer(readFileSync(file, 'latin1'), panels) } : {};
}

/** Runs one XFOIL process in a folder of its own. */
export function runXfoil(program: Program, recipe: Recipe, signal: AbortSignal): Promise<XfoilRun> {
  return withWorkspace({ [SECTION_FILE]: sectionText(recipe.section) }, async (workspace) => {
    const answers: Answer[] = [];
    let ending: 'whole' | 'cut' | undefined;
    const take = (output: string): boolean => {
      for (const reading of readSolves(output)) {
        if (ending) break;
        const solved = 'cd' in reading;
        answers.push(
          solved
            ? {
                point: { ...reading, status: 'converged' },
                pressure: savedPressure(workspace.folder, answers.length),
                ...savedLayer(workspace.folder, answers.length, recipe.panels),
              }
            : failedWith(reading.cause),
        );
        const wrecked = !solved && (reading.final || recipe.stopAtFailure);
        if (wrecked || answers.length === recipe.steps.length) ending = 'whole';
        else if (recipe.enough?.(answers)) ending = 'cut';
      }
      return ending !== undefined;
    };
    const { output, rest, failure } = await converse(program, recipe, workspace, signal, take);
    const broken = !take(rest);
    if (broken) answers.push({ point: failure, pressure: null });
    return { answers, broken, cut: ending === 'cut', version: readVersion(output) };
  });
}
