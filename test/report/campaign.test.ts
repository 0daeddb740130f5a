import { range } from 'es-toolkit';
import { expect, test } from 'vitest';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { startsChosen } from '../../src-main/campaign/starts.ts';
import { poolEvaluator } from '../../src-main/evaluation/pool.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { campaignReport } from '../../src-shared/report/campaign/report.ts';
import { SMALL_PROBLEM, studyFrom } from '../study/support.ts';

const { problem, pool } = studyFrom(`${SMALL_PROBLEM}methods: [{name: A}]`);
const newLog = () => CampaignLog.inMemory(problem, methodSchema.parse({ strategy: 'cycle-3' }));

async function finishedState() {
  const log = newLog();
  await runCampaign(log, {
    optimizer,
    evaluator: async () => poolEvaluator(pool?.rows ?? []),
    claude: () => Promise.reject(new Error('This test has no model.')),
  });
  return log.state;
}

test('a campaign with no result yet has a report that says so', () => {
  expect(campaignReport(newLog().state, null, '1.0.0')).toContain('No design has yet met every limit');
});

test('it names who advised and decided, and why polars are missing', async () => {
  const flows = {
    best: { subject: 0, pressures: null, polars: null, layers: [] },
    baseline: null,
    check: null,
    polarFault: 'XFOIL is absent.',
  };
  const report = campaignReport(await finishedState(), flows, '1.0.0');
  for (const words of ['Iteration 3: accepted unattended', 'not a language model', 'XFOIL is absent.']) {
    expect(report).toContain(words);
  }
  expect(report).not.toMatch(/NaN|undefined/);
});

test("it stays small for thousands of designs, and keeps the expert's edits", async () => {
  const state = await finishedState();
  const observations = range(5000).map((index) => ({ ...state.observations[index % 6], index }));
  const rounds = range(4997).map((place) => ({
    ...state.rounds[0],
    iteration: place + 1,
    chosen: [place + 3],
  }));
  rounds[77].answer = { by: 'expert', edit: { hypothesis: 'Thinner, surely.' } };
  const report = campaignReport({ ...state, observations, rounds }, null, '1.0.0');
  expect(report.length).toBeLessThan(150_000);
  expect(report).toContain('Thinner, surely.');
});

test('it gives no change against a baseline that is not confirmed', () => {
  const withBaseline = { ...problem, shape: { ...problem.shape, baseline: 'naca2412' } };
  const design = { ...pool.rows[0].design, alpha: designSpace(withBaseline).home.alpha };
  const [condition] = designSpace(withBaseline).conditions(design);
  const solved = (cd, status) => ({
    source: 'xfoil',
    solverRuns: 0,
    results: [{ condition, value: { status, alpha: 5, cl: 1, cd, cm: 0 } }],
  });
  const reportWith = (status) => {
    const log = CampaignLog.inMemory(withBaseline, methodSchema.parse({}));
    log.append({ type: 'baseline-evaluated', evaluation: solved(0.0125, status) });
    log.append(startsChosen([design]));
    log.append({ type: 'design-evaluated', index: 0, evaluation: solved(0.01, 'confirmed') });
    return campaignReport(log.state, null, '1.0.0');
  };
  expect(reportWith('confirmed')).toMatch(/25.0 % better.*-20.0 %/s);
  expect(reportWith('unconfirmed')).not.toMatch(/% better|-20.0 %/);
});
