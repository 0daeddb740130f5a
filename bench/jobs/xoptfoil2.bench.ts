import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { max, median } from 'd3-array';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { beside } from '../../src-main/files/typed-path.ts';
import { readNamelists } from '../../src-shared/formats/namelist.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { removeFolder, temporaryFolder } from '../../test/support/app.ts';
import { solvePlainly } from '../optimizer/plain-xfoil.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { runXoptfoil2 } from '../xoptfoil2.ts';
import { NO_PYTHON, peersIn } from './peers.ts';
import { runJob, SEEDS } from './support.ts';

const MOST_MISS = 0.005;
const TIME_SHARE = 0.1;
/** The judge counts ripples whatever the job, and this is its least. */
const ANY_JOB = 'shape: {baseline: naca0012}\nobjective: min-absolute-drag\npoints: [{cl: 0.3, re: 1000000}]';

interface Check {
  /** The largest share by which a target is missed. Infinite where XFOIL does not converge. */
  miss: number;
  /** At the points that ask for the least. */
  drags: number[];
  ripples?: number;
}

/** The examples ask for a drag, a glide ratio, the least drag, and a thickness. */
async function check(coordinates: string | null, problem: Problem, shared: string): Promise<Check> {
  if (coordinates === null) return { miss: Number.POSITIVE_INFINITY, drags: [] };
  const { drags, thickness } = await solvePlainly(coordinates, problem);
  const misses = problem.points.flatMap(({ cl, target }, point) => {
    const { cd, liftToDrag } = target ?? {};
    if (typeof cd === 'object') return drags[point] / Number(cd.max) - 1;
    return typeof liftToDrag === 'object' ? 1 - Number(cl) / drags[point] / Number(liftToDrag.min) : [];
  });
  misses.push(Math.abs(thickness / Number(problem.constraints.thickness) - 1));
  return {
    miss: misses.some(Number.isNaN) ? Number.POSITIVE_INFINITY : Math.max(...misses),
    drags: drags.filter((_, point) => !problem.points[point].target),
    ripples: await ripplesOf(coordinates, shared),
  };
}

async function ripplesOf(coordinates: string, shared: string): Promise<number | undefined> {
  const folder = temporaryFolder();
  try {
    writeFileSync(join(folder, 'job.yaml'), ANY_JOB);
    const [verdict] = (await peersIn(shared)?.judge(join(folder, 'job.yaml'), [coordinates])) ?? [];
    return verdict && verdict.ripples[0] + verdict.ripples[1];
  } finally {
    removeFolder(folder);
  }
}

function missInWords({ miss, drags }: Check): string {
  return [`${(100 * miss).toFixed(2)} %`, ...drags.map((drag) => `least CD ${drag}`)].join(' with ');
}

async function rowsOf(job: string, shared: string): Promise<BenchRow[]> {
  const [name, text, problem] = [basename(job, '.xo2'), readFileSync(job, 'utf8'), loadProblem(job)];
  // One at a time, as they are timed.
  const runs = [];
  for (const seed of SEEDS) runs.push(await runJob(job, seed));
  const options = readNamelists(text).find((group) => group.name === 'optimization_options');
  const peer = await runXoptfoil2(
    text,
    beside(job, options?.variables.get('airfoil_file')?.values[0]?.text ?? ''),
  );
  const checks = await Promise.all(runs.map(({ coordinates }) => check(coordinates, problem, shared)));
  const theirs = peer && (await check(peer.coordinates, problem, shared));
  const seconds = Number(median(runs, (run) => run.seconds));
  const ripples = max(checks, (each) => each.ripples);
  return [
    {
      name: `${name}: the worst miss of a target in plain XFOIL, on ${SEEDS.length} seeds`,
      measured: checks.map(missInWords).join('; '),
      target: 'at most 0.5 %',
      met: checks.every(({ miss }) => miss <= MOST_MISS),
    },
    {
      name: `${name}: ripples, at most`,
      measured: String(ripples ?? NO_PYTHON),
      ...(ripples !== undefined && { target: 'none', met: ripples === 0 }),
    },
    {
      name: `${name}: median wall time`,
      measured: `${seconds.toFixed(1)} s (${runs.map((run) => `${run.designs} designs in ${run.seconds.toFixed(1)} s`).join(', ')})`,
      ...(peer && {
        target: `at most ${(TIME_SHARE * peer.seconds).toFixed(1)} s`,
        met: seconds <= TIME_SHARE * peer.seconds,
      }),
    },
    {
      name: `${name}: Xoptfoil2, checked alike`,
      measured: theirs
        ? `worst miss ${missInWords(theirs)}, ripples ${theirs.ripples ?? 'not counted'}, in ${peer.seconds.toFixed(0)} s`
        : 'skipped: set FOILWRIGHT_PEER_XOPTFOIL2',
    },
  ];
}

/** Xoptfoil2's own examples, unchanged, through both programs. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const checkout = process.env.FOILWRIGHT_PEER_XOPTFOIL2_SOURCE;
  if (!checkout)
    return [{ name: "Xoptfoil2's examples", measured: 'skipped: set FOILWRIGHT_PEER_XOPTFOIL2_SOURCE' }];
  const jobs = globSync('examples/*/*.xo2', { cwd: checkout }).sort();
  if (jobs.length === 0) throw new Error(`${checkout} has no examples/*/*.xo2.`);
  const rows: BenchRow[] = [];
  for (const job of jobs) rows.push(...(await rowsOf(join(checkout, job), shared)));
  return rows;
}
