import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { HEADLESS_LIBRARY } from '../../src-main/evaluation/xfoil/program.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { bundledPath } from '../../src-main/paths.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { removeFolder, temporaryFolder } from '../../test/support/app.ts';

export interface PlainResult {
  /** One for each operating point; NaN where XFOIL did not converge. */
  drags: number[];
  thickness: number;
}

/** Solves a coordinate file at given lifts as a person would at the prompt, without the product's driver. */
export async function solvePlainly(coordinates: string, { points }: Problem): Promise<PlainResult> {
  const { path, preload } = await new Xfoil().check();
  const env = preload ? { LD_PRELOAD: HEADLESS_LIBRARY, LD_LIBRARY_PATH: bundledPath('xfoil') } : {};
  const cwd = temporaryFolder();
  try {
    writeFileSync(join(cwd, 'foil.dat'), coordinates);
    const outputs: string[] = [];
    for (const { cl, re, ncrit } of points) {
      // Near the stall, a long step in lift can land on the stalled branch.
      const lifts = [0.5, 0.7, 0.8, 0.85, 0.9, 0.95, 1].map((share) => `CL ${share * Number(cl)}`);
      const script = [
        'PLOP',
        'G',
        '',
        'LOAD foil.dat',
        'PANE',
        'OPER',
        `VISC ${re}`,
        'VPAR',
        `N ${ncrit}`,
        '',
      ];
      const input = [...script, 'ITER 200', ...lifts, '', 'QUIT', ''].join('\n');
      outputs.push((await execa(path, { cwd, env, input, timeout: 30_000 })).stdout);
    }
    return {
      drags: outputs.map(lastDrag),
      thickness: Number(/Max thickness =\s*(\S+)/.exec(outputs[0])?.[1]),
    };
  } finally {
    removeFolder(cwd);
  }
}

function lastDrag(output: string): number {
  const last = [...output.matchAll(/CD =\s*(\S+)/g)].at(-1);
  return last && !output.slice(last.index).includes('Convergence failed') ? Number(last[1]) : Number.NaN;
}
