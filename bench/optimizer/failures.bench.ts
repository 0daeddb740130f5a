import { mean, range, sum } from 'd3-array';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { formatPercent } from '../../src-shared/format.ts';
import type { BenchRow } from '../row.ts';
import { campaign, type Finished } from './campaigns.ts';
import { HAZARDS, type Hazard } from './hazards.ts';
import { quickEvaluator } from './quick-evaluator.ts';

/** The optimizer's constants were tuned on seeds below these. */
const SEEDS = range(100, 110);

/** How many picks are lost where part of the space fails, and what is found all the same. */
export async function run(): Promise<BenchRow[]> {
  const rows: BenchRow[] = [];
  for (const hazard of HAZARDS) rows.push(await rowOf(hazard, true), await rowOf(hazard, false));
  return rows;
}

async function rowOf({ name, problem, method, fails }: Hazard, prior: boolean): Promise<BenchRow> {
  const evaluator = quickEvaluator(problem, fails);
  const runs: Finished[] = [];
  for (const seed of SEEDS)
    runs.push(await campaign({ problem, evaluator, method: { ...method, prior, seed } }));
  const picks = runs.flatMap(({ state }) =>
    state.observations.filter(({ chosenBy }) => chosenBy === 'optimizer'),
  );
  const lost = Number(mean(picks, ({ outcome }) => Number(outcome.objective === null)));
  const best = Number(mean(runs, ({ state }) => bestOf(state)?.outcome.objective ?? 0));
  const paused = sum(runs, ({ pauses }) => Math.sign(pauses));
  return {
    name: `Failures in ${name}, ${prior ? 'with the' : 'no'} prior, over ${SEEDS.length} seeds`,
    measured: `${formatPercent(lost, 0)} of the picks fail; mean best ${best.toPrecision(3)}; ${paused} paused`,
    target: 'at most a third',
    met: lost <= 1 / 3,
  };
}
