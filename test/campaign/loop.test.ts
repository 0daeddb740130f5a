import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { attachmentsUpTo } from '../../src-main/campaign/attachments.ts';
import { CampaignLog, memoryStorage } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { bundledPoolFor, poolEvaluator } from '../../src-main/evaluation/pool.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { fold } from '../../src-shared/campaign/fold.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { restingStatus } from '../../src-shared/campaign/progress.ts';
import { UserError } from '../../src-shared/errors.ts';
import { designsOf, lookedUp } from '../support/engine.ts';

const problem = lookedUp({ initial: 4, iterations: 5 });
const pool = poolEvaluator(bundledPoolFor(problem));
const partsWith = (evaluator) => ({
  optimizer,
  evaluator: async () => evaluator,
  claude: () => Promise.reject(new Error('Claude was called')),
});

async function finished(method, evaluator = pool, budget = problem.budget, attachments = {}) {
  const log = CampaignLog.inMemory({ ...problem, budget }, methodSchema.parse(method), null, attachments);
  await runCampaign(log, partsWith(evaluator));
  return log;
}

const withPoints = (solution, change) => ({
  ...solution,
  evaluation: { ...solution.evaluation, points: solution.evaluation.points.map(change) },
});

test('a log cut after any event resumes to the designs of the unbroken run', async () => {
  const methods = fc.record({
    strategy: fc.constantFrom('auto', 'gp-only', 'cycle-3', 'llm-led'),
    seed: fc.nat(1000),
    batchSize: fc.integer({ min: 1, max: 3 }),
  });
  await fc.assert(
    fc.asyncProperty(methods, fc.nat(), async (method, cut) => {
      const attachments = {};
      const whole = await finished(method, pool, problem.budget, attachments);
      const kept = JSON.parse(JSON.stringify(whole.entries.slice(0, 1 + (cut % whole.entries.length))));
      const resumed = new CampaignLog(kept, memoryStorage(attachmentsUpTo(kept.length, attachments)));
      await runCampaign(resumed, partsWith(pool));
      expect(whole.state.observations).toHaveLength(9);
      expect(resumed.state.observations).toEqual(whole.state.observations);
    }),
    { seed: 1, numRuns: 16 },
  );
});

test('folding in two parts equals folding at once, and leaves the earlier state as it was', async () => {
  const { entries, state } = await finished({ strategy: 'cycle-3' });
  for (let cut = 1; cut < entries.length; cut++) {
    const earlier = fold(entries.slice(0, cut));
    const before = structuredClone(earlier);
    expect(fold(entries.slice(cut), earlier)).toEqual(state);
    expect(earlier).toEqual(before);
  }
});

test('a batch folds in the order proposed, whichever design is solved first', async () => {
  let calls = 0;
  const lastFirst = {
    ...pool,
    solve: async (job, signal) => {
      await new Promise((done) => setTimeout(done, 12 - 3 * (calls++ % 4)));
      return pool.solve(job, signal);
    },
  };
  const method = { strategy: 'auto', batchSize: 4 };
  expect(designsOf((await finished(method, lastFirst)).state)).toEqual(
    designsOf((await finished(method)).state),
  );
});

test('only a result that would become the best is confirmed, and a false one never is the best', async () => {
  let solves = 0;
  const confirmed = [];
  const liar = {
    solve: async (job, signal) => {
      const factor = ++solves === 6 ? 0.2 : 1;
      return withPoints(await pool.solve(job, signal), (point) => ({
        ...point,
        cd: point.cd * factor,
        status: 'converged',
      }));
    },
    confirm: async (job, first) => {
      confirmed.push(job.design);
      return withPoints(first, (point) => ({
        ...point,
        status: point.cl / point.cd > 200 ? 'unconfirmed' : 'confirmed',
      }));
    },
  };
  const { state } = await finished({ strategy: 'gp-only' }, liar);
  expect(state.observations[5].outcome).toMatchObject({ status: 'unconfirmed', objective: null });
  expect(bestOf(state).outcome.objective).toBeLessThan(150);
  expect(confirmed).toContainEqual(bestOf(state).design);
  expect(confirmed.length).toBeLessThan(state.observations.length);
});

test('repeated failures pause with their cause; failed designs get no value and are not tried again', async () => {
  const failing = {
    ...pool,
    solve: async (job, signal) =>
      withPoints(await pool.solve(job, signal), () => ({ status: 'failed', cause: 'It diverged.' })),
  };
  const log = await finished({}, failing, { initial: 3, iterations: 9 });
  expect(log.state.pause).toEqual({ cause: 'failures', message: expect.stringContaining('It diverged.') });
  // The three starts, and the search's own tries up to half of its budget.
  expect(log.state.observations.map(({ outcome }) => outcome.objective)).toEqual(Array(7).fill(null));

  log.append({ type: 'resumed', withoutAdvisor: false });
  await runCampaign(log, partsWith(pool));
  expect(restingStatus(log.state)).toBe('finished');
  expect(new Set(designsOf(log.state).map((design) => JSON.stringify(design))).size).toBe(12);
});

test('an evaluator that cannot work pauses the campaign and blames no design', async () => {
  const broken = { ...pool, solve: () => Promise.reject(new UserError('The solver is gone.')) };
  const { state } = await finished({}, broken);
  expect(state.pause).toEqual({ cause: 'evaluator', message: 'The solver is gone.' });
  expect([state.observations.length, state.pending.length]).toEqual([0, 4]);
});

test('a grid smaller than the budget finishes once every design is tried', async () => {
  const shape = { family: 'naca4', m: { min: 2, max: 4, step: 1 }, p: 4, t: 12 };
  const small = { ...problem, shape, points: [{ ...problem.points[0], alpha: { min: 5, max: 6, step: 1 } }] };
  const log = CampaignLog.inMemory(small, methodSchema.parse({}));
  await runCampaign(log, partsWith(poolEvaluator(bundledPoolFor(small))));
  expect([restingStatus(log.state), log.state.observations.length]).toEqual(['finished', 6]);
});

test('a run whose results need no waiting can still be stopped from outside', async () => {
  const log = CampaignLog.inMemory(problem, methodSchema.parse({ strategy: 'gp-only' }));
  const stop = new AbortController();
  setImmediate(() => stop.abort());
  await runCampaign(log, partsWith(pool), { signal: stop.signal });
  expect(log.state.pause).toMatchObject({ cause: 'stopped' });
});
