import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Driver } from '../../src-main/campaign/driver.ts';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { answerReview } from '../../src-main/campaign/review.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { nextStep } from '../../src-shared/campaign/progress.ts';
import { openRound } from '../../src-shared/campaign/rounds.ts';
import { problemSchema } from '../../src-shared/problem/schema.ts';
import { openTestEngine } from '../support/engine.ts';

test('an answer that comes while the last run still clears up moves the campaign on', async () => {
  const { library } = openTestEngine().services;
  const problem = problemSchema.parse({
    shape: { family: 'naca4', m: 2, p: 4, t: { min: 8, max: 16 }, baseline: 'naca2412' },
    points: [{ cl: 0.5, re: 5e5 }],
    objective: 'min-drag',
    budget: { initial: 1, iterations: 2 },
  });
  const method = methodSchema.parse({ init: 'random', strategy: 'gp-only' });
  const id = library.add(CampaignLog.inMemory(problem, method).entries);
  const points = [{ status: 'confirmed', alpha: 2, cl: 0.5, cd: 0.01, cm: -0.05 }];
  const solve = async () => ({ evaluation: { source: 'xfoil', points, solverRuns: 1 }, pressures: [] });
  const clearingUp = Promise.withResolvers<void>();
  async function offDesign(_, signal) {
    await once(signal, 'abort');
    clearingUp.resolve();
    await sleep(50);
    throw signal.reason;
  }
  const driver = new Driver(library, () => ({
    optimizer,
    evaluator: async () => ({ solve, confirm: solve }),
    inspector: () => ({ offDesign }),
  }));

  await driver.start(id, 0);
  await clearingUp.promise;
  await driver.start(id, 0, (log) => answerReview(log, optimizer, openRound(log.state).review.seq, {}));
  await driver.ended(id);
  const { state } = library.read(id);
  expect([state.observations.length, nextStep(state)]).toEqual([2, 'review']);
});
