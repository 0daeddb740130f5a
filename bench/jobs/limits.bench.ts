import { writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { formatPercent } from '../../src-shared/format.ts';
import { intervalAt } from '../../src-shared/problem/limit-place.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { runCli } from '../../test/support/app.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { copyOf, type JobResult, jobFiles, runJob, runsFolder, SEEDS, seedsOr } from './support.ts';

const PRICES = { within: 1 / 3, jobs: 5 };
const CURVE = { from: 109, to: 125, points: 7, seconds: 60, limit: 121, objective: 252 };

interface Curve {
  points: { limit: number; value: number; objective: number; points: { status: string }[] }[];
}

/** The price that a run gives its first limit on thickness, against a new run with that limit eased by as much. */
async function priceRow(job: string, seed: number): Promise<BenchRow & { isNear: boolean }> {
  const [{ name }, problem] = [parse(job), loadProblem(job)];
  const row = { name: `${name}: the price of its thickness`, isNear: false };
  const { best, prices } = (await runJob(job, seed)).printed;
  const price = prices?.find(({ measure }) => measure === 'thickness' || measure === 'thicknessAt');
  if (!best || !price || price.gain === null) return { ...row, measured: 'no price' };
  const place = { measure: price.measure, x: price.x };
  const side = price.to < price.from ? 'min' : 'max';
  const eased = join(runsFolder(), `${name}.yaml`);
  const limit = { ...place, ...intervalAt(problem, place, null), [side]: price.to };
  writeFileSync(eased, JSON.stringify(withLimit(problem, limit)));
  const rerun = (await runJob(eased, seed, [], 'eased')).printed.best;
  const found = rerun && direction(problem) * (rerun.objective / best.objective - 1);
  return {
    ...row,
    measured: `from ${price.from} to ${price.to}: ${formatPercent(price.gain, 2)} predicted, ${formatPercent(found, 2)} in a rerun`,
    isNear: found !== null && Math.abs(price.gain - found) <= PRICES.within * Math.abs(found),
  };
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
  const [jobs, [seed]] = [jobFiles(shared), seedsOr(SEEDS)];
  const rows = [];
  for (const job of jobs) rows.push(await priceRow(job, seed));
  const near = rows.filter(({ isNear }) => isNear).length;
  const inAll = {
    name: 'Prices within a third of the rerun',
    measured: `${near} of ${rows.length}`,
    target: `at least ${PRICES.jobs} of 7`,
    met: near >= Math.min(PRICES.jobs, rows.length),
  };
  const turbine = jobs.find((job) => parse(job).name === 'turbine');
  return [...rows, inAll, ...(turbine ? await curveRows(await runJob(turbine, seed)) : [])];
}
