import { parse } from 'node:path';
import { countBy } from 'es-toolkit';
import { testClaim } from '../../src-main/campaign/claims.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import type { Verdict } from '../../src-shared/claims/claim.ts';
import { statementOf } from '../../src-shared/claims/record.ts';
import { VERDICTS } from '../../src-shared/claims/words.ts';
import { formatPercent } from '../../src-shared/format.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { atReview, type JobResult, jobFiles, onXfoil, runJob, SEEDS, seedsOr } from './support.ts';

const LEAST_SUPPORTED = 0.75;

/** After so many designs. */
const REVIEWS = [5, 15, 35];

/** Of every claim that the built-in advisor makes at these reviews of a run. */
async function verdictsIn(ran: JobResult, reviews: number[]): Promise<Verdict[]> {
  const parts = onXfoil();
  const verdicts: Verdict[] = [];
  for (const designs of reviews) {
    const log = await atReview(ran, designs, parts);
    const context = { ...parts, log, signal: new AbortController().signal };
    for (const claim of openRound(log.state)?.advice?.claims ?? []) {
      const { ruling } = await testClaim(context, statementOf(claim), claim.by);
      verdicts.push(ruling?.verdict ?? 'failed');
    }
  }
  return verdicts;
}

/** The design jobs' claims, tested. One that is too small to tell is not supported. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const rows: BenchRow[] = [];
  let [supported, tested] = [0, 0];
  for (const job of jobFiles(shared)) {
    const verdicts = await verdictsIn(await runJob(job, seedsOr(SEEDS)[0]), REVIEWS);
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
