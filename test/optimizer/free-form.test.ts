import { expect, test } from 'vitest';
import { campaign } from '../../bench/optimizer/campaigns.ts';
import { Xfoil } from '../../src-main/evaluation/xfoil.ts';
import { xfoilEvaluator } from '../../src-main/evaluation/xfoil-evaluator.ts';
import { bestOf } from '../../src-shared/campaign/best.ts';
import { designSpace } from '../../src-shared/problem/space.ts';
import { cstProblem } from './world.ts';

test('a short free-form campaign on XFOIL and the bundled prior beats its baseline within its limits', async () => {
  const problem = cstProblem({
    shape: { family: 'cst', baseline: 'naca2412', order: 5 },
    points: [
      { cl: 0.4, re: 8e5, cm: { min: -0.07 } },
      { cl: 0.8, re: 8e5 },
    ],
    objective: 'min-drag',
    constraints: { thickness: { min: 0.12 } },
    budget: { initial: 2, iterations: 3 },
  });
  const { state } = await campaign({ problem, method: {}, evaluator: xfoilEvaluator(new Xfoil()) });
  const best = bestOf(state);
  expect(best?.outcome).toMatchObject({ status: 'feasible' });
  expect(best?.outcome.objective).toBeLessThan(0.92);
  expect(designSpace(problem).measure(best?.design ?? {}).thickness).toBeGreaterThanOrEqual(12);
});
