import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join, parse } from 'node:path';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { formatPercent } from '../../src-shared/format.ts';
import { intervalAt } from '../../src-shared/problem/limit-place.ts';
import { direction } from '../../src-shared/problem/objective.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { withLimit } from '../../src-shared/problem/with-limit.ts';
import { removeFolder, runCli, temporaryFolder } from '../../test/support/app.ts';
import type { BenchOptions, BenchRow } from '../row.ts';

const PRICES = { within: 1 / 3, jobs: 5 };
const CURVE = { from: 109, to: 125, points: 7, seconds: 60, limit: 121, objective: 252 };

interface Ran {
  best: { objective: number } | null;
  prices: { measure: string; x?: number; from: number; to: number; gain: number | null }[] | null;
}

interface Curve {
  points: { limit: number; value: number; objective: number; points: { status: string }[] }[];
}

/** The built command, in one data folder. */
function commandIn(folder: string): <Reply>(...words: string[]) => Promise<Reply & { seconds: number }> {
  return async (...words) => {
    const ended = await runCli([...words, '--json'], { FOILWRIGHT_HOME: folder });
    if (ended.stdout === '') throw new Error(`${words.join(' ')} did not run: ${ended.stderr}`);
    return { ...JSON.parse(ended.stdout), seconds: ended.durationMs / 1000 };
  };
}

/** The price that a run gives its first limit on thickness, against a new run with that limit eased by as much. */
export async function priceRow(
  name: string,
  problem: Problem,
  folder: string,
): Promise<BenchRow & { isNear: boolean }> {
  const run = (stated: Problem, title: string): Promise<Ran> => {
    const file = join(folder, `${title}.yaml`);
    writeFileSync(file, JSON.stringify(stated));
    return commandIn(folder)<Ran>('run', file, '--name', title);
  };
  const row = { name: `${name}: the price of its thickness`, isNear: false };
  const { best, prices } = await run(problem, name);
  const price = prices?.find(({ measure }) => measure.startsWith('thickness'));
  if (!best || !price || price.gain === null) return { ...row, measured: 'no price' };
  const place = { measure: price.measure, x: price.x };
  const side = price.to < price.from ? 'min' : 'max';
  const eased = withLimit(problem, { ...place, ...intervalAt(problem, place, null), [side]: price.to });
  const rerun = (await run(eased, `${name} eased`)).best;
  const found = rerun && direction(problem) * (rerun.objective / best.objective - 1);
  return {
    ...row,
    measured: `from ${price.from} to ${price.to}: ${formatPercent(price.gain, 2)} predicted, ${formatPercent(found, 2)} in a rerun`,
    isNear: found !== null && Math.abs(price.gain - found) <= PRICES.within * Math.abs(found),
  };
}

async function curveRows(folder: string): Promise<BenchRow[]> {
  const { from, to, limit, objective } = CURVE;
  const range = ['--from', String(from), '--to', String(to)];
  const { points, seconds } = await commandIn(folder)<Curve>(
    'tradeoff',
    'turbine',
    '--limit',
    'liftToDrag',
    ...range,
  );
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
  const jobs = join(shared, 'jobs');
  if (!existsSync(jobs))
    return [{ name: 'Prices and the trade-off', measured: `skipped: there is no ${jobs}` }];
  const folder = temporaryFolder();
  try {
    const rows = [];
    for (const file of readdirSync(jobs).filter((name) => name.endsWith('.yaml')))
      rows.push(await priceRow(parse(file).name, loadProblem(join(jobs, file)), folder));
    const near = rows.filter(({ isNear }) => isNear).length;
    const inAll = {
      name: 'Prices within a third of the rerun',
      measured: `${near} of ${rows.length}`,
      target: `at least ${PRICES.jobs}`,
      met: near >= PRICES.jobs,
    };
    return [...rows, inAll, ...(await curveRows(folder))];
  } finally {
    removeFolder(folder);
  }
}
