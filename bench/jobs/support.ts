import { copyFileSync, readFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { removeFolder, runCli, temporaryFolder } from '../../test/support/app.ts';

export const SEEDS = [0, 1, 2];

export interface JobResult {
  /** The best section as a Selig file's text, or null if no design met every limit. */
  coordinates: string | null;
  designs: number;
  seconds: number;
  /** The command's own peak, without XFOIL's. */
  megabytes: number;
}

/**
 * A job through the built command, with an empty cache. FOILWRIGHT_BENCH_SECTIONS names a folder to keep
 * its result in, under the job's name, `label` and the seed.
 */
export async function runJob(
  job: string,
  seed: number,
  flags: string[] = [],
  label = 'best',
): Promise<JobResult> {
  const folder = temporaryFolder();
  const [saved, usage] = [join(folder, 'best.dat'), join(folder, 'usage.json')];
  try {
    const ended = await runCli(
      ['run', job, '--seed', String(seed), '--json', '--save-best', saved, ...flags],
      {
        FOILWRIGHT_HOME: folder,
        NODE_OPTIONS: `--import ${new URL('../paper/meter.js', import.meta.url)}`,
        USAGE_FILE: usage,
      },
    );
    if (ended.stdout === '') throw new Error(`${job} did not run: ${ended.stderr}`);
    const { best, evaluations } = JSON.parse(ended.stdout);
    const kept = process.env.FOILWRIGHT_BENCH_SECTIONS;
    if (best && kept) copyFileSync(saved, join(kept, `${parse(job).name}-${label}-${seed}.dat`));
    return {
      coordinates: best && readFileSync(saved, 'utf8'),
      designs: evaluations,
      seconds: ended.durationMs / 1000,
      megabytes: (JSON.parse(readFileSync(usage, 'utf8')).maxRSS * 1024) / 1e6,
    };
  } finally {
    removeFolder(folder);
  }
}
