import type { Evaluator } from '../../src-main/evaluation/contract.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import type { PointResult } from '../../src-shared/flow.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

/** From a design's variables and features. */
export type Fails = (measures: Record<string, number>) => boolean;

/** The prior's answers with a smooth error, in place of XFOIL's, where only time or failures are measured. */
export function quickEvaluator(problem: Problem, fails: Fails = () => false): Evaluator {
  const space = designSpace(problem);
  function pointsOf(design: Design): PointResult[] {
    if (fails(space.measure(design)))
      return problem.points.map(() => ({ status: 'failed', cause: 'No mesh.' }));
    const places = space.variables.map(({ name, min, max }) => (design[name] - min) / (max - min));
    const error = Math.sin(4 * places.reduce((sum, place) => sum + place)) / 50;
    return bundledPrior()
      .predict(space.surfaces(design), space.conditions(design))
      .map(({ alpha, cl, logCd, cm }) => ({
        alpha,
        cl,
        cd: Math.exp(logCd + error),
        cm,
        status: 'confirmed',
      }));
  }
  return {
    solve: async ({ design }) => ({
      evaluation: { source: 'manual', points: pointsOf(design ?? space.home), solverRuns: 0 },
      pressures: [],
    }),
    confirm: async (_job, first) => first,
  };
}
