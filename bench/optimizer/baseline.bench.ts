import { SAMPLERS } from '../../src-shared/campaign/method.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { describeScores, paperLandscape, scoresOn } from './pools.ts';

const SEEDS = 300;

/** The paper's plain baseline, from each kind of start. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const landscape = paperLandscape(shared);
  const rows: BenchRow[] = [];
  for (const init of SAMPLERS) {
    const scores = await scoresOn(landscape, SEEDS, () => ({ method: { strategy: 'gp-only', init } }));
    rows.push({
      name: `S* of gp-only from ${init} starts, ${SEEDS} seeds`,
      measured: describeScores(scores),
      ...(init === 'random' && { target: '77 to 83', met: scores.mean >= 77 && scores.mean <= 83 }),
    });
  }
  return rows;
}
