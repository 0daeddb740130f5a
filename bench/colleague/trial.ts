import { writeFileSync } from 'node:fs';
import { parse } from 'node:path';
import { parseArgs } from 'node:util';
import { countBy, sumBy } from 'es-toolkit';
import { figuresIn } from '../../src-main/advisor/figures.ts';
import { testClaim } from '../../src-main/campaign/claims.ts';
import type { LoopContext } from '../../src-main/campaign/loop-context.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { loadProblem } from '../../src-main/files/load-problem.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { ideaRecord } from '../../src-shared/campaign/colleague.ts';
import type { CampaignState } from '../../src-shared/campaign/state.ts';
import { statementOf } from '../../src-shared/claims/record.ts';
import { VERDICTS } from '../../src-shared/claims/words.ts';
import { formatChange, formatObjective } from '../../src-shared/format.ts';
import { withDesigns } from '../optimizer/campaigns.ts';
import { campaignOn, gainOver } from './campaigns.ts';
import { describeReviews, reviewsIn } from './review-cost.ts';

const USAGE =
  'node bench/colleague/trial.ts http://127.0.0.1:PORT PROBLEM_FILE... [--designs N] [--logs PREFIX]';
/** Whoever answers may be slow. */
const TIMEOUT_SECONDS = 3600;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { designs: { type: 'string', default: '20' }, logs: { type: 'string' } },
});
const [baseUrl, ...jobs] = positionals;
if (jobs.length === 0 || URL.parse(baseUrl)?.hostname !== '127.0.0.1') throw new Error(`Usage: ${USAGE}`);

function tally(state: CampaignState, from: number, to: number): string {
  const verdicts = state.tests.slice(from, to).map(({ ruling }) => VERDICTS[ruling?.verdict ?? 'failed']);
  const counts = Object.entries(countBy(verdicts, (verdict) => verdict));
  return counts.map(([verdict, count]) => `${count} ${verdict}`).join(', ') || 'none';
}

/** Once the score is taken, tests each claim that the model only stated. */
async function testTheRest(context: LoopContext): Promise<void> {
  const { log } = context;
  const { deliberations, tests } = log.state;
  for (const claim of deliberations.flatMap(({ conclusion }) => conclusion?.claims ?? [])) {
    if (tests.some((test) => test.claim.from === claim.from && test.claim.text === claim.text)) continue;
    log.append({ type: 'budget-extended', designs: 1 });
    await testClaim(context, statementOf(claim), 'claude');
  }
}

function report(alone: CampaignState, state: CampaignState, tested: CampaignState): string {
  const conclusions = state.deliberations.flatMap(({ conclusion }) => conclusion ?? []);
  const calls = state.deliberations.flatMap(({ turns }) => turns.flatMap((turn) => turn.calls));
  const refused = calls.filter(({ failed }) => failed);
  const [without, withIt] = [alone, state].map((each) => formatObjective(bestOf(each)?.outcome.objective));
  const { solved, improved } = ideaRecord(state);
  return [
    `${state.name}, ${state.method.prior ? 'with' : 'without'} the prior`,
    `best: ${without} without the model, ${withIt} with it (gain ${formatChange(gainOver(alone, state))})`,
    `concluded: ${conclusions.length} of ${state.deliberations.length}; calls refused: ${refused.length} of ${calls.length}, ${refused.filter(({ tool }) => tool === 'conclude').length} of them conclusions`,
    `figures: ${sumBy(conclusions, ({ hypothesis }) => figuresIn(hypothesis).length)}, untraced: ${sumBy(conclusions, ({ untraced }) => untraced.length)}`,
    `claims that it tested: ${tally(tested, 0, state.tests.length)}; that it only stated: ${tally(tested, state.tests.length, tested.tests.length)}`,
    `its designs: ${sumBy(conclusions, ({ ideas }) => ideas.length)} offered, ${solved} solved, ${improved} a new best; changes to the brief: ${state.proposals.length}`,
    `a review: ${describeReviews(reviewsIn(state))}`,
  ].join('\n  ');
}

// A model's own answers to the real prompts, through whatever relays them on loopback.
const connect = async () => ({ apiKey: 'made-up-key-for-a-relay', baseUrl, timeoutSeconds: TIMEOUT_SECONDS });
const xfoil = new Xfoil({ cache: new Map() });
for (const job of jobs) {
  const problem = withDesigns(loadProblem(job), Number(values.designs));
  // One model may answer both campaigns, so it meets the better informed one last.
  for (const prior of [false, true]) {
    const context = await campaignOn(xfoil, problem, { prior }, connect);
    const { state } = context.log;
    await testTheRest(context);
    if (values.logs)
      writeFileSync(`${values.logs}-${parse(job).name}-${prior}.json`, JSON.stringify(context.log.entries));
    const alone = await campaignOn(xfoil, problem, { prior });
    console.log(report(alone.log.state, state, context.log.state));
  }
}
