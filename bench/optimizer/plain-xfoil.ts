import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ExecaError, execa } from 'execa';
import { HEADLESS_LIBRARY } from '../../src-main/evaluation/xfoil/program.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { bundledPath } from '../../src-main/paths.ts';
import type { Flow } from '../../src-shared/flow.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { removeFolder, temporaryFolder } from '../../test/support/app.ts';

export interface PlainResult {
  /** One for each operating point; NaN where XFOIL did not converge. */
  drags: number[];
  thickness: number;
}

export type PlainPoint = Record<'alpha' | 'cl' | 'cd' | 'cm', number>;

type Air = Pick<Flow, 're' | 'ncrit'> & Partial<Pick<Flow, 'tripTop' | 'tripBottom'>>;

/** What XFOIL prints when a person types these commands at its prompt, without the product's driver. */
async function typed(
  coordinates: string,
  { re, ncrit, tripTop = 1, tripBottom = 1 }: Air,
  commands: string[],
): Promise<string> {
  const { path, preload } = await new Xfoil().check();
  const env = preload ? { LD_PRELOAD: HEADLESS_LIBRARY, LD_LIBRARY_PATH: bundledPath('xfoil') } : {};
  const cwd = temporaryFolder();
  try {
    writeFileSync(join(cwd, 'foil.dat'), coordinates);
    const air = [`VISC ${re}`, 'VPAR', `N ${ncrit}`, `XTR ${tripTop} ${tripBottom}`, ''];
    const input = [
      'PLOP',
      'G',
      '',
      'LOAD foil.dat',
      'PANE',
      'OPER',
      ...air,
      ...commands,
      '',
      'QUIT',
      '',
    ].join('\n');
    return (await execa(path, { cwd, env, input, timeout: 30_000 })).stdout;
  } finally {
    removeFolder(cwd);
  }
}

/** The points that converge, of commands such as `ALFA 4`. */
export async function plainPolar(coordinates: string, air: Air, commands: string[]): Promise<PlainPoint[]> {
  const output = await typed(coordinates, air, ['ITER 60', ...commands]).catch((error: ExecaError) => {
    // Past the stall XFOIL may hang. What it printed until then stands.
    if (!error.timedOut) throw error;
    return String(error.stdout);
  });
  const solves = output.split('Solving BL system').slice(1);
  return solves.flatMap((solve) => {
    const last = [...solve.matchAll(/a =\s*(\S+)\s+CL =\s*(\S+)\s+Cm =\s*(\S+)\s+CD =\s*(\S+)/g)].at(-1);
    if (!last || solve.includes('VISCAL:') || !solve.includes('c>')) return [];
    const [alpha, cl, cm, cd] = last.slice(1).map(Number);
    return { alpha, cl, cd, cm };
  });
}

/** Solves a coordinate file at given lifts. */
export async function solvePlainly(coordinates: string, { points }: Problem): Promise<PlainResult> {
  const outputs: string[] = [];
  for (const { cl, re, ncrit } of points) {
    // Near the stall, a long step in lift can land on the stalled branch.
    const lifts = [0.5, 0.7, 0.8, 0.85, 0.9, 0.95, 1].map((share) => `CL ${share * Number(cl)}`);
    outputs.push(await typed(coordinates, { re, ncrit }, ['ITER 200', ...lifts]));
  }
  return { drags: outputs.map(lastDrag), thickness: Number(/Max thickness =\s*(\S+)/.exec(outputs[0])?.[1]) };
}

function lastDrag(output: string): number {
  const last = [...output.matchAll(/CD =\s*(\S+)/g)].at(-1);
  return last && !output.slice(last.index).includes('Convergence failed') ? Number(last[1]) : Number.NaN;
}
