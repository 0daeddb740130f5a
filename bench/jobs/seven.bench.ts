import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { mean, median, sumBy } from 'es-toolkit';
import PQueue from 'p-queue';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { NO_PYTHON, peersIn, type Verdict } from './peers.ts';
import { FIVE_SEEDS, isWanted, type JobResult, runJob, seedsOr } from './support.ts';

const QUICK = { timeShare: 0.5, mostShortfall: 0.02 };
const BEST = { designs: 45, leastMeanLead: 0.01, mostShortfall: 0.01, seconds: 12, megabytes: 300 };
const EVERY_SEED = { seeds: 3, mostShortfall: 0.03 };

interface Job {
  name: string;
  path: string;
  reference: number;
}

/** `lead` is the share by which it betters the reference, and is minus infinity where it has no score. */
type Scored<Run> = Run & Verdict & { lead: number };

interface Results extends Job {
  peer: Scored<{ seconds: number }>;
  quick: Scored<JobResult>;
  best: Scored<JobResult>[];
}

/** From the rows of the jobs' README that begin with a name and a score. */
function jobsIn(folder: string): Job[] {
  const rows = readFileSync(join(folder, 'README.md'), 'utf8').matchAll(
    /^\| ([a-z-]+)(?: \(.*?\))? \| ([\d.]+) \|/gm,
  );
  const jobs = [...rows]
    .map(([, name, score]) => ({ name, path: join(folder, `${name}.yaml`), reference: Number(score) }))
    .filter(({ name }) => isWanted(name));
  if (jobs.length === 0) throw new Error(`The README in ${folder} gives no reference score for those jobs.`);
  return jobs;
}

/** Timed runs must not overlap. */
async function inTurn<Item, Result>(items: Item[], run: (item: Item) => Promise<Result>): Promise<Result[]> {
  return new PQueue({ concurrency: 1 }).addAll(items.map((item) => () => run(item)));
}

const percent = (share: number): string => `${share > 0 ? '+' : ''}${(100 * share).toFixed(1)} %`;
const ripplesOf = ({ ripples }: Verdict): number => ripples[0] + ripples[1];
const medianLead = ({ best }: Results): number => median(best.map(({ lead }) => lead));

function isWithin({ lead, broken }: Scored<object>, shortfall: number): boolean {
  return broken.length === 0 && lead >= -shortfall;
}

function inWords(run: Scored<object>): string {
  const notes = [...(run.score === null ? [] : [percent(run.lead)]), ...run.broken];
  return `${run.score ?? 'no score'} (${notes.join(', ')})`;
}

function quickRows(results: Results[], limit: number): BenchRow[] {
  const [ours, theirs] = [
    sumBy(results, ({ quick }) => quick.seconds),
    sumBy(results, ({ peer }) => peer.seconds),
  ];
  return [
    ...results.map(({ name, reference, quick, peer }) => ({
      name: `Quick, ${name}`,
      measured: `${inWords(quick)}, ${quick.designs} designs in ${quick.seconds.toFixed(2)} s; the peer ${inWords(peer)} in ${peer.seconds.toFixed(1)} s`,
      target: `no broken limit, within 2 % of ${reference}`,
      met: isWithin(quick, QUICK.mostShortfall),
    })),
    {
      name: `Quick: time in all, with an equal limit of ${limit.toFixed(2)} s for each job`,
      measured: `${ours.toFixed(1)} s`,
      target: `at most half of the peer's ${theirs.toFixed(1)} s`,
      met: ours <= QUICK.timeShare * theirs,
    },
  ];
}

function bestRowsOf(result: Results): BenchRow[] {
  const { name, reference, best } = result;
  const times = best.map(({ seconds }) => seconds);
  const megabytes = Math.max(...best.map((run) => run.megabytes));
  const first = best.slice(0, EVERY_SEED.seeds);
  return [
    {
      name: `Best, ${name}: median lead at ${BEST.designs} designs, of ${best.length} seeds`,
      measured: `${percent(medianLead(result))}: ${best.map(inWords).join('; ')}`,
      target: `no broken limit, within 1 % of ${reference}`,
      met: medianLead(result) >= -BEST.mostShortfall && best.every(({ broken }) => broken.length === 0),
    },
    {
      name: `Best, ${name}: the worst of ${first.length} seeds`,
      measured: percent(Math.min(...first.map(({ lead }) => lead))),
      target: 'no broken limit, within 3 %',
      met: first.every((run) => isWithin(run, EVERY_SEED.mostShortfall)),
    },
    {
      name: `Best, ${name}: the longest time and the peak memory`,
      measured: `${Math.max(...times).toFixed(1)} s (median ${median(times).toFixed(1)}), ${megabytes.toFixed(0)} MB`,
      target: `at most ${BEST.seconds} s and ${BEST.megabytes} MB`,
      met: Math.max(...times) <= BEST.seconds && megabytes <= BEST.megabytes,
    },
  ];
}

function bestRows(results: Results[]): BenchRow[] {
  const lead = mean(results.map(medianLead));
  const ripples = results.map(({ best }) => median(best.map(ripplesOf)));
  const [ours, theirs] = [sumBy(ripples, Number), sumBy(results, ({ peer }) => ripplesOf(peer))];
  return [
    ...results.flatMap(bestRowsOf),
    {
      name: 'Best: the mean of the median leads',
      measured: percent(lead),
      target: 'at least 1 %',
      met: lead >= BEST.leastMeanLead,
    },
    {
      name: 'Best: the median ripples, in all',
      measured: `${ours} (${ripples.join(', ')})`,
      target: `at most the peer's ${theirs}`,
      met: ours <= theirs,
    },
  ];
}

/** The shared folder's design jobs beside the strongest peer, all scored by its judge and not by the product. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const peers = peersIn(shared);
  if (!peers) return [{ name: 'Design jobs', measured: NO_PYTHON }];
  const jobs = jobsIn(join(shared, 'jobs'));
  const seeds = seedsOr(FIVE_SEEDS);

  const theirs = await inTurn(jobs, ({ path }) => peers.design(path));
  const limit = QUICK.timeShare * mean(theirs.map(({ seconds }) => seconds));
  const quick = await inTurn(jobs, ({ path }) =>
    runJob(path, seeds[0], ['--time-limit', limit.toFixed(3)], 'quick'),
  );
  const budget = ['--initial', '5', '--iterations', String(BEST.designs - 5)];
  const best = await inTurn(jobs, ({ path }) => inTurn(seeds, (seed) => runJob(path, seed, budget)));

  const results = await new PQueue({ concurrency: availableParallelism() }).addAll(
    jobs.map((job, place) => async (): Promise<Results> => {
      const runs = [theirs[place], quick[place], ...best[place]];
      const verdicts = await peers.judge(
        job.path,
        runs.map(({ coordinates }) => coordinates),
      );
      const better = direction(loadProblem(job.path));
      const scored = <Run extends (typeof runs)[number]>(each: Run): Scored<Run> => {
        const verdict = verdicts[runs.indexOf(each)];
        const lead =
          verdict.score === null ? Number.NEGATIVE_INFINITY : better * (verdict.score / job.reference - 1);
        return { ...each, ...verdict, lead };
      };
      return {
        ...job,
        peer: scored(theirs[place]),
        quick: scored(quick[place]),
        best: best[place].map(scored),
      };
    }),
  );
  return [...quickRows(results, limit), ...bestRows(results)];
}
