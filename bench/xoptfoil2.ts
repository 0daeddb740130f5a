import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import type { Problem } from '../src-shared/problem/schema.ts';

export interface PeerResult {
  /** The optimized section, as a Selig file's text. */
  coordinates: string;
  /** The swarm's designs that reached XFOIL. */
  designs: number;
  seconds: number;
}

/** A least-drag job at given lifts with a thickness limit: Bezier shapes, the quick swarm, all cores. */
export function leastDragJob({ points, constraints }: Problem): string {
  const operatingPoints = points.map(({ cl, re, ncrit }, place) => {
    const fields = { op_point: cl, reynolds: re, ncrit_pt: ncrit, optimization_type: "'min-drag'" };
    return Object.entries(fields)
      .map(([name, value]) => `${name}(${place + 1})=${value}`)
      .join(', ');
  });
  const groups = {
    optimization_options: `airfoil_file='seed.dat', shape_functions='bezier', show_details=.false., cpu_threads=${availableParallelism()}`,
    operating_conditions: [`re_default=${points[0].re}, noppoint=${points.length}`, ...operatingPoints].join(
      '\n',
    ),
    constraints: `min_thickness=${constraints.thickness?.min ?? 0}`,
    particle_swarm_options: "convergence_profile='quick'",
  };
  return Object.entries(groups)
    .map(([name, body]) => `&${name}\n${body}\n/\n`)
    .join('');
}

/** Runs the Xoptfoil2 that FOILWRIGHT_PEER_XOPTFOIL2 names; null where there is none. */
export async function runXoptfoil2(job: string, seedFile: string): Promise<PeerResult | null> {
  const program = process.env.FOILWRIGHT_PEER_XOPTFOIL2;
  if (!program) return null;
  const cwd = mkdtempSync(join(tmpdir(), 'foilwright-peer-'));
  try {
    const seed = basename(seedFile);
    copyFileSync(seedFile, join(cwd, seed));
    writeFileSync(join(cwd, 'job.xo2'), job);
    const { stdout, durationMs } = await execa(program, ['-i', 'job.xo2', '-a', seed, '-o', 'result'], {
      cwd,
      stdin: 'ignore',
    });
    // Each iteration prints a mark for each particle; a dot is one that failed the geometry checks.
    const marks = [...stripVTControlCharacters(stdout).matchAll(/^\s*\d+:\s+(?:r\d+\s+)?([-+.x]{10,})/gm)];
    return {
      coordinates: readFileSync(join(cwd, 'result.dat'), 'utf8'),
      designs: marks.reduce((total, [, row]) => total + row.replaceAll('.', '').length, 0),
      seconds: durationMs / 1000,
    };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
