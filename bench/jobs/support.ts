import { cpSync, existsSync, globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, parse, resolve } from 'node:path';
import { once } from 'es-toolkit';
import { Services } from '../../src-main/api/services.ts';
import { CampaignLog, memoryStorage } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import type { Parts } from '../../src-main/campaign/loop-context.ts';
import type { SolveCache } from '../../src-main/evaluation/solve-cache.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import type { Flow } from '../../src-shared/flow.ts';
import { removeFolder, runCli, temporaryFolder } from '../../test/support/app.ts';

export const SEEDS = [0, 1, 2];
export const FIVE_SEEDS = [0, 1, 2, 3, 4];

function listIn(variable: string): string[] | undefined {
  return process.env[variable]?.split(',');
}

export function seedsOr(usual: number[]): number[] {
  return listIn('FOILWRIGHT_BENCH_SEEDS')?.map(Number) ?? usual;
}

export function isWanted(job: string): boolean {
  return listIn('FOILWRIGHT_BENCH_JOBS')?.includes(parse(job).name) ?? true;
}

export function jobFiles(shared: string): string[] {
  const jobs = globSync(join(shared, 'jobs', '*.yaml')).filter(isWanted);
  if (jobs.length === 0) throw new Error(`There are no such jobs in ${join(shared, 'jobs')}.`);
  return jobs.sort();
}

/** As much of what `run --json` prints as the benchmarks read. */
export interface Printed {
  campaign: string;
  evaluations: number;
  best: { objective: number } | null;
  prices: { measure: string; x?: number; from: number; to: number; gain: number | null }[] | null;
  givenUp: { measure: string; baseline: number; best: number; words: string; point?: number; flow?: Flow }[];
}

export interface JobResult {
  /** The run's data folder. */
  folder: string;
  printed: Printed;
  /** The best section as a Selig file's text, or null if no design met every limit. */
  coordinates: string | null;
  designs: number;
  seconds: number;
  /** The command's own peak, without XFOIL's. */
  megabytes: number;
}

/** It outlasts the benchmarks only if FOILWRIGHT_BENCH_RUNS names it. */
export const runsFolder = once((): string => {
  const named = process.env.FOILWRIGHT_BENCH_RUNS;
  const folder = named ? resolve(named) : temporaryFolder();
  mkdirSync(folder, { recursive: true });
  if (!named) process.on('exit', () => removeFolder(folder));
  return folder;
});

/**
 * A job through the built command, with an empty cache. Benchmarks share their runs: one that has been
 * made under the job's name, `label` and the seed is not made again.
 */
export async function runJob(
  job: string,
  seed: number,
  flags: string[] = [],
  label = 'best',
): Promise<JobResult> {
  const folder = join(runsFolder(), `${parse(job).name}-${label}-${seed}`);
  const [saved, usage, record] = ['best.dat', 'usage.json', 'run.json'].map((name) => join(folder, name));
  if (!existsSync(record)) {
    removeFolder(folder);
    mkdirSync(folder);
    const ended = await runCli(
      ['run', job, '--seed', String(seed), '--json', '--save-best', saved, ...flags],
      {
        FOILWRIGHT_HOME: folder,
        NODE_OPTIONS: `--import ${new URL('../paper/meter.js', import.meta.url)}`,
        USAGE_FILE: usage,
      },
    );
    if (ended.stdout === '') throw new Error(`${job} did not run: ${ended.stderr}`);
    writeFileSync(
      record,
      JSON.stringify({ printed: JSON.parse(ended.stdout), seconds: ended.durationMs / 1000 }),
    );
  }
  const { printed, seconds } = JSON.parse(readFileSync(record, 'utf8'));
  return {
    folder,
    printed,
    coordinates: printed.best && readFileSync(saved, 'utf8'),
    designs: printed.evaluations,
    seconds,
    megabytes: (JSON.parse(readFileSync(usage, 'utf8')).maxRSS * 1024) / 1e6,
  };
}

/** A new copy of a run's data folder, for a benchmark that adds to its campaign. */
export function copyOf({ folder }: JobResult, purpose: string): string {
  const copy = `${folder}-${purpose}`;
  removeFolder(copy);
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export function onXfoil(cache: SolveCache = new Map()): Parts {
  const evaluator = xfoilEvaluator(new Xfoil({ cache }));
  return {
    optimizer,
    evaluator: async () => evaluator,
    claude: () => Promise.reject(new Error('This benchmark calls no model.')),
  };
}

/** A copy of a run in memory, taken back to its review after so many designs. */
export async function atReview(
  { folder, printed }: JobResult,
  designs: number,
  parts: Parts,
): Promise<CampaignLog> {
  const services = new Services({ optimizer, home: folder });
  try {
    const { entries, state } = services.library.read(printed.campaign);
    const round = state.rounds.find(({ chosen }) => chosen?.includes(designs));
    if (!round) throw new Error(`"${state.name}" had no review after ${designs} designs.`);
    const attachments = services.library.store.logs.attachments(printed.campaign);
    const log = new CampaignLog(entries.slice(0, round.seq - 1), memoryStorage(attachments));
    await runCampaign(log, parts, { unattended: 0 });
    if (log.state.pause) throw new Error(`"${state.name}" paused: ${log.state.pause.message}`);
    return log;
  } finally {
    await services.close();
  }
}
