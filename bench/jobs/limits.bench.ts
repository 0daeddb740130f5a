import { writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { deviation } from 'd3-array';
import { meanBy } from 'es-toolkit';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { formatPercent } from '../../src-shared/format.ts';
import { intervalAt } from '../../src-shared/problem/limit-place.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { runCli } from '../../test/support/app.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { copyOf, FIVE_SEEDS, type JobResult, jobFiles, runJob, runsFolder, seedsOr } from './support.ts';

const PRICES = { within: 1 / 3, jobs: 5 };
const CURVE = { from: 109, to: 125, points: 7, seconds: 60, limit: 121, objective: 252 };

interface Curve {
  points: { limit: number; value: number; objective: number; points: { status: string }[] }[];
}

interface Pair {
  predicted: number;
  found: number;
}

const isNear = ({ predicted, found }: Pair): boolean =>
  Math.abs(predicted - found) <= PRICES.within * Math.abs(found);

/** The price that a run gives its first limit on thickness, and the gain of a new run with that limit eased by as much. */
async function priceAndRerun(job: string, seed: number): Promise<Pair> {
  const problem = loadProblem(job);
  const { best, prices } = (await runJob(job, seed)).printed;
  const price = prices?.find(({ measure }) => measure === 'thickness' || measure === 'thicknessAt');
  if (!best || !price || price.gain === null) return { predicted: Number.NaN, found: Number.NaN };
  const place = { measure: price.measure, x: price.x };
  const side = price.to < price.from ? 'min' : 'max';
  const eased = join(runsFolder(), parse(job).base);
  const limit = { ...place, ...intervalAt(problem, place, null), [side]: price.to };
  writeFileSync(eased, JSON.stringify(withLimit(problem, limit)));
  const rerun = (await runJob(eased, seed, [], 'eased')).printed.best?.objective ?? Number.NaN;
  return { predicted: price.gain, found: direction(problem) * (rerun / best.objective - 1) };
}

/** Two runs of one job can differ by more than a price, so the means over the seeds are compared too. */
async function priceRows(jobs: string[], seeds: number[]): Promise<BenchRow[]> {
  const [rows, firsts, means]: [BenchRow[], Pair[], Pair[]] = [[], [], []];
  const percent = (share: number | undefined): string => formatPercent(share ?? null, 2);
  for (const job of jobs) {
    const pairs: Pair[] = [];
    for (const seed of seeds) pairs.push(await priceAndRerun(job, seed));
    const [predicted, found] = [meanBy(pairs, (pair) => pair.predicted), meanBy(pairs, (pair) => pair.found)];
    const error = (deviation(pairs, (pair) => pair.found) ?? Number.NaN) / Math.sqrt(pairs.length);
    firsts.push(pairs[0]);
    means.push({ predicted, found });
    rows.push({
      name: `${parse(job).name}: the price of its thickness, and a rerun's gain`,
      measured: `${percent(pairs[0].predicted)} and ${percent(pairs[0].found)}; as means, ${percent(predicted)} and ${percent(found)} ± ${percent(error)}`,
    });
  }
  const inAll = (how: string, pairs: Pair[]): BenchRow => ({
    name: `Prices within a third of the rerun, ${how}`,
    measured: `${pairs.filter(isNear).length} of ${pairs.length}`,
    target: `at least ${PRICES.jobs} of 7`,
    met: pairs.filter(isNear).length >= Math.min(PRICES.jobs, pairs.length),
  });
  return [...rows, inAll('on the first seed', firsts), inAll(`as means of ${seeds.length} seeds`, means)];
}

async function traced(ran: JobResult): Promise<Curve & { seconds: number }> {
  const sweep = ['--limit', 'liftToDrag', '--from', String(CURVE.from), '--to', String(CURVE.to)];
  const ended = await runCli(['tradeoff', ran.printed.campaign, ...sweep, '--json'], {
    FOILWRIGHT_HOME: copyOf(ran, 'curve'),
  });
  if (ended.stdout === '') throw new Error(`The curve was not traced: ${ended.stderr}`);
  return { ...JSON.parse(ended.stdout), seconds: ended.durationMs / 1000 };
}

async function curveRows(turbine: JobResult): Promise<BenchRow[]> {
  const { from, to, limit, objective } = CURVE;
  const { points, seconds } = await traced(turbine);
  const sound = points.filter(
    (point) =>
      point.points.every(({ status }) => status === 'confirmed') &&
      !points.some(
        (other) => other !== point && other.value >= point.value && other.objective >= point.objective,
      ),
  );
  const reached = Math.max(...points.filter(({ value }) => value >= limit).map((point) => point.objective));
  return [
    {
      name: `turbine: clean against rough L/D, from ${from} to ${to}`,
      measured: `${sound.length} of ${points.length} points confirmed and undominated, in ${seconds.toFixed(0)} s`,
      target: `at least ${CURVE.points}, and all, within ${CURVE.seconds} s`,
      met: sound.length === points.length && sound.length >= CURVE.points && seconds <= CURVE.seconds,
    },
    {
      name: `turbine: clean L/D at a rough L/D of ${limit}`,
      measured: Number.isFinite(reached) ? reached.toFixed(1) : 'no point',
      target: `at least ${objective}`,
      met: reached >= objective,
    },
  ];
}

/** What the limits of the shared folder's jobs cost: their prices against reruns, and the turbine's curve. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const [jobs, seeds] = [jobFiles(shared), seedsOr(FIVE_SEEDS)];
  const rows = await priceRows(jobs, seeds);
  const turbine = jobs.find((job) => parse(job).name === 'turbine');
  return [...rows, ...(turbine ? await curveRows(await runJob(turbine, seeds[0])) : [])];
}
