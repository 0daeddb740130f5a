import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { max, mean, median, min, range } from 'd3-array';
import PQueue from 'p-queue';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { removeFolder, runCli, temporaryFolder } from '../../test/support/app.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { leastDragJob, runXoptfoil2 } from '../xoptfoil2.ts';
import { solvePlainly } from './plain-xfoil.ts';

const SEEDS = range(5);
const STARTS = 5;
const JOB = `name: Glider
shape: {family: cst, baseline: sd7003.dat}
points:
  - {cl: 0.2, re: 4e5}
  - {cl: 0.6, re: 4e5}
  - {cl: 1.0, re: 4e5}
objective: min-drag
constraints: {thickness: {min: 0.08}}
`;

interface Result {
  reported: number;
  coordinates: string;
  seconds: number;
}

/** The three-point glider job through the built command, each run with an empty cache. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const folder = temporaryFolder();
  try {
    const [job, seedFile] = [join(folder, 'job.yaml'), join(folder, 'sd7003.dat')];
    copyFileSync(join(shared, 'airfoils', 'real', 'sd7003.dat'), seedFile);
    writeFileSync(job, JOB);
    const runs = (designs: number, concurrency: number): Promise<Result[]> =>
      new PQueue({ concurrency }).addAll(SEEDS.map((seed) => () => optimize(job, designs, seed)));
    const short = await runs(45, 1);
    const long = await runs(200, availableParallelism());
    return [
      dragRow(45, short, 0.877),
      dragRow(200, long, 0.87),
      ...(await checkedRows(job, seedFile, short, long)),
    ];
  } finally {
    removeFolder(folder);
  }
}

async function optimize(job: string, designs: number, seed: number): Promise<Result> {
  const saved = `${job}.${designs}.${seed}.dat`;
  const flags = { seed, initial: STARTS, iterations: designs - STARTS, 'save-best': saved };
  const options = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
  const { stdout, stderr, exitCode, durationMs } = await runCli(['run', job, '--json', ...options]);
  if (exitCode !== 0) throw new Error(`The glider job failed: ${stderr}`);
  const reported: number = JSON.parse(stdout).best.objective;
  return { reported, coordinates: readFileSync(saved, 'utf8'), seconds: durationMs / 1000 };
}

function dragRow(designs: number, results: Result[], most: number): BenchRow {
  const drags = results.map(({ reported }) => reported).sort();
  const middle = median(drags) ?? Number.NaN;
  return {
    name: `Glider job: drag over the baseline's after ${designs} designs, median of ${SEEDS.length} seeds`,
    measured: `${middle.toFixed(4)} (${drags.map((drag) => drag.toFixed(4)).join(', ')})`,
    target: `at most ${most.toFixed(3)}`,
    met: middle <= most,
  };
}

async function checkedRows(
  job: string,
  seedFile: string,
  short: Result[],
  long: Result[],
): Promise<BenchRow[]> {
  const problem = loadProblem(job);
  const baseline = await solvePlainly(readFileSync(seedFile, 'utf8'), problem);
  const check = async (coordinates: string): Promise<{ drag: number; thickness: number }> => {
    const { drags, thickness } = await solvePlainly(coordinates, problem);
    const ratios = drags.map((drag, point) => drag / baseline.drags[point]);
    return { drag: ratios.some(Number.isNaN) ? Number.POSITIVE_INFINITY : Number(mean(ratios)), thickness };
  };
  const results = [...short, ...long];
  const checks = await Promise.all(results.map(({ coordinates }) => check(coordinates)));
  const gap = Number(max(checks, ({ drag }, index) => Math.abs(drag / results[index].reported - 1)));
  const thinnest = Number(min(checks, ({ thickness }) => thickness));
  const seconds = Number(median(short, (result) => result.seconds));
  const peer = await runXoptfoil2(leastDragJob(problem), seedFile);
  return [
    {
      name: 'Glider job: the saved files in plain XFOIL, at worst',
      measured: `drag ${(100 * gap).toFixed(2)} % from that reported, ${(100 * thinnest).toFixed(2)} % thick`,
      target: 'within 1 %, at least 8 % thick',
      met: gap <= 0.01 && thinnest >= 0.08,
    },
    {
      name: 'Glider job: wall time for 45 designs',
      measured: `${seconds.toFixed(1)} s`,
      ...(peer && { target: `at most ${(peer.seconds / 4).toFixed(1)} s`, met: seconds <= peer.seconds / 4 }),
    },
    {
      name: 'Glider job: Xoptfoil2, its drag by plain XFOIL',
      measured: peer
        ? `${(await check(peer.coordinates)).drag.toFixed(4)} after ${peer.designs} designs and ${peer.seconds.toFixed(0)} s`
        : 'skipped: set FOILWRIGHT_PEER_XOPTFOIL2',
    },
  ];
}
