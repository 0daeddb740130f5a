import { expect, test } from 'vitest';
import { CampaignLog } from '../../src-main/campaign/log.ts';
import { runCampaign } from '../../src-main/campaign/loop.ts';
import { TimeLimit } from '../../src-main/campaign/time-limit.ts';
import type { Evaluator } from '../../src-main/evaluation/contract.ts';
import { optimizer } from '../../src-main/optimizer/optimizer.ts';
import { methodSchema } from '../../src-shared/campaign/method.ts';
import { restingStatus } from '../../src-shared/campaign/progress.ts';
import { problemWith } from '../shapes/problems.ts';

const MINUTE = 60_000;

/** The designs get these drags in turn. A solve takes a minute, and a confirmation two. */
function campaignOf(drags: number[], onFinerPanels = (cd: number) => cd) {
  const problem = problemWith({
    shape: { family: 'naca4', m: 2, p: 4, t: { min: 8, max: 16 } },
    points: [{ cl: 0.5, re: 5e5 }],
    objective: 'min-absolute-drag',
    budget: { initial: 1, iterations: drags.length - 1 },
  });
  const log = CampaignLog.inMemory(problem, methodSchema.parse({ strategy: 'gp-only', init: 'random' }));
  const confirmed: number[] = [];
  let now = 0;
  const at = (cd: number) => ({ alpha: 2, cl: 0.5, cd, cm: -0.05 });
  const solutionOf = (point) => ({
    evaluation: { source: 'xfoil', solverRuns: 1, points: [point] },
    pressures: [null],
  });
  const evaluator: Evaluator = {
    async solve() {
      now += MINUTE;
      return solutionOf({ ...at(drags[log.state.observations.length]), status: 'converged' });
    },
    async confirm(_job, { evaluation }) {
      const { cd } = evaluation.points[0];
      now += 2 * MINUTE;
      confirmed.push(cd);
      return solutionOf({ ...at(onFinerPanels(cd)), status: 'confirmed' });
    },
  };
  const run = async (minutes?: number) => {
    const timeLimit = minutes ? new TimeLimit(minutes * MINUTE, () => now) : undefined;
    await runCampaign(log, {
      optimizer,
      evaluator: async () => evaluator,
      claude: Promise.reject,
      timeLimit,
    });
    return { ...log.state, confirmed, minutes: now / MINUTE };
  };
  return run;
}

const byHairs = [0.01, 0.00999, 0.00998, 0.00997, 0.00996, 0.009955];

test('of designs that lead by a hair only the best is confirmed, at the end', async () => {
  const drags = [0.011, 0.01, 0.00999, 0.00997, 0.00998];
  expect(await campaignOf(drags)()).toMatchObject({ best: 3, confirmed: [0.011, 0.01, 0.00997] });
});

test('a contender that does not hold makes way for the next', async () => {
  const run = campaignOf([0.01, 0.00999, 0.00997, 0.00998], (cd) => (cd === 0.00997 ? 0.0101 : cd));
  expect(await run()).toMatchObject({ best: 3, confirmed: [0.01, 0.00997, 0.00998] });
});

test('the last of the time goes on confirming, and no design is begun that cannot end', async () => {
  const run = campaignOf([...byHairs, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02]);
  const stopped = await run(11.5);
  expect(stopped).toMatchObject({ pause: { cause: 'time-limit' }, pending: [] });
  expect(stopped.minutes).toBeLessThanOrEqual(11.5);
  const least = Math.min(...stopped.observations.map(({ outcome }) => Number(outcome.objective)));
  expect(least).toBeLessThan(0.01);
  expect(stopped.observations[Number(stopped.best)].outcome.objective).toBe(least);
  expect(restingStatus(await run())).toBe('finished');
});
