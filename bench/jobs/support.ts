import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { execa } from 'execa';
import { removeFolder, runCli, temporaryFolder } from '../../test/support/app.ts';

export const SEEDS = [0, 1, 2];

export interface JobResult {
  /** The best section as a Selig file's text, or null if no design met every limit. */
  coordinates: string | null;
  designs: number;
  seconds: number;
}

/** What judge.py prints. */
export interface Verdict {
  score: number | null;
  broken: string[];
  ripples: [upper: number, lower: number];
}

/**
 * A job through the built command, with an empty cache: to its own budget, or to each of `budgets` in turn
 * until `suffices`. FOILWRIGHT_BENCH_SECTIONS names a folder to keep its result in.
 */
export async function runJob(
  job: string,
  seed: number,
  [first, ...later]: number[] = [],
  suffices: (result: JobResult) => Promise<boolean> = async () => true,
): Promise<JobResult> {
  const folder = temporaryFolder();
  const saved = join(folder, 'best.dat');
  const run = async (...command: string[]): Promise<JobResult> => {
    const ended = await runCli([...command, '--json', '--save-best', saved], { FOILWRIGHT_HOME: folder });
    if (ended.stdout === '') throw new Error(`${job} did not run: ${ended.stderr}`);
    const { best, evaluations } = JSON.parse(ended.stdout);
    const kept = process.env.FOILWRIGHT_BENCH_SECTIONS;
    if (best && kept) copyFileSync(saved, join(kept, `${parse(job).name}-${seed}.dat`));
    return {
      coordinates: best && readFileSync(saved, 'utf8'),
      designs: evaluations,
      seconds: ended.durationMs / 1000,
    };
  };
  try {
    const budget = first ? ['--initial', '5', '--iterations', String(first - 5)] : [];
    let result = await run('run', job, '--name', 'Job', '--seed', String(seed), ...budget);
    for (const designs of later) {
      if (await suffices(result)) break;
      result = await run('resume', 'Job', '--extend', String(designs - result.designs));
    }
    return result;
  } finally {
    removeFolder(folder);
  }
}

export const NO_JUDGE = 'skipped: set FOILWRIGHT_PEER_PYTHON';

/** The shared folder's judge.py, which solves with plain XFOIL; null when FOILWRIGHT_PEER_PYTHON is not set. */
export function judgeIn(shared: string): ((job: string, coordinates: string) => Promise<Verdict>) | null {
  const python = process.env.FOILWRIGHT_PEER_PYTHON;
  if (!python) return null;
  return async (job, coordinates) => {
    const folder = temporaryFolder();
    try {
      const section = join(folder, 'section.dat');
      writeFileSync(section, coordinates);
      return JSON.parse((await execa(python, [join(shared, 'peers', 'judge.py'), job, section])).stdout);
    } finally {
      removeFolder(folder);
    }
  };
}
