import { mean, sum } from 'd3-array';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { ideaRecord } from '../../src-shared/campaign/colleague.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { formatPercent } from '../../src-shared/format.ts';
import { startClaudeStandIn } from '../../test/support/claude-stand-in.ts';
import { jobFiles, seedsOr } from '../jobs/support.ts';
import { withDesigns } from '../optimizer/campaigns.ts';
import type { BenchOptions, BenchRow } from '../row.ts';
import { campaignOn, gainOver } from './campaigns.ts';
import { hostile, useless } from './scripts.ts';

const MOST_LOSS = 0.005;
/** Fewer than the jobs' own budgets, so that the search still misses a wasted design. */
const DESIGNS = 20;

/** What a bad colleague costs on the design jobs, against the built-in advisor alone. */
export async function run({ shared }: BenchOptions): Promise<BenchRow[]> {
  const xfoil = new Xfoil({ cache: new Map() });
  const cases = jobFiles(shared).flatMap((job) =>
    seedsOr([0]).map((seed) => ({ problem: withDesigns(loadProblem(job), DESIGNS), seed })),
  );
  const alone: CampaignState[] = [];
  for (const { problem, seed } of cases) alone.push((await campaignOn(xfoil, problem, { seed })).log.state);

  const rows: BenchRow[] = [];
  for (const [name, deliberate] of Object.entries({ hostile, useless })) {
    const claude = await startClaudeStandIn({ replies: { deliberate } });
    const states: CampaignState[] = [];
    for (const { problem, seed } of cases)
      states.push((await campaignOn(xfoil, problem, { seed }, claude.connect, false)).log.state);
    await claude.close();
    const losses = states.map((state, place) => -gainOver(alone[place], state));
    const total = (count: (state: CampaignState) => number): number => sum(states, count);
    const conclusions = total(
      ({ deliberations }) => deliberations.filter(({ conclusion }) => conclusion).length,
    );
    rows.push(
      {
        name: `mean loss to a ${name} colleague`,
        measured: `${formatPercent(Number(mean(losses)), 2)} (${states.map((state, place) => `${state.name}: ${formatPercent(losses[place], 2)}`).join('; ')})`,
        target: `at most ${formatPercent(MOST_LOSS, 1)}`,
        met: losses.every(Number.isFinite) && Number(mean(losses)) <= MOST_LOSS,
      },
      {
        name: 'what it was given',
        measured: `${conclusions} conclusions, ${total(({ tests }) => tests.length)} tests and ${total((state) => ideaRecord(state).solved)} designs of its own, of ${total(({ observations }) => observations.length)} designs`,
      },
    );
  }
  return rows;
}
