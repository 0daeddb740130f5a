import { globSync } from 'node:fs';
import { join, parse } from 'node:path';
import { countBy } from 'es-toolkit';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { VERDICTS } from '../../src-shared/claims/words.ts';
import { formatPercent } from '../../src-shared/format.ts';
import { withClaimsTested } from '../optimizer/tested-claims.ts';
import type { BenchOptions, BenchRow } from '../row.ts';

const LEAST_SUPPORTED = 0.75;

/** Every claim of the built-in advisor at a few reviews of each design job. One that is too small to tell is not supported. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const rows: BenchRow[] = [];
  let [supported, tested] = [0, 0];
  for (const job of globSync(join(shared, 'jobs', '*.yaml')).sort()) {
    const verdicts = (await withClaimsTested(loadProblem(job))).tests.map(
      ({ ruling }) => ruling?.verdict ?? 'failed',
    );
    const tally = Object.entries(countBy(verdicts, (verdict) => VERDICTS[verdict]));
    rows.push({
      name: parse(job).name,
      measured: tally.map(([verdict, count]) => `${count} ${verdict}`).join(', ') || 'no claims',
    });
    supported += verdicts.filter((verdict) => verdict === 'supported').length;
    tested += verdicts.length;
  }
  return [
    ...rows,
    {
      name: 'Claims supported',
      measured: `${supported} of ${tested}, ${formatPercent(supported / tested)}`,
      target: `at least ${formatPercent(LEAST_SUPPORTED)}`,
      met: supported / tested >= LEAST_SUPPORTED,
    },
  ];
}
