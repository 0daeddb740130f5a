import { omitBy, pick } from 'es-toolkit';
import type { Evaluator } from '../../src-main/evaluation/contract.ts';
import { bundledPrior } from '../../src-main/optimizer/prior/bundled.ts';
import { overBand, samplesIn } from '../../src-shared/band.ts';
import type { Coefficients, Condition, FlowCase, PointResult } from '../../src-shared/flow.ts';
import { COEFFICIENTS } from '../../src-shared/measures/point.ts';
import { coefficientsOf } from '../../src-shared/measures/prediction.ts';
import type { Design } from '../../src-shared/problem/design.ts';
import { onlyLimitsReadStall } from '../../src-shared/problem/needs.ts';
import type { Problem } from '../../src-shared/problem/schema.ts';
import { designSpace } from '../../src-shared/problem/space.ts';

/** From a design's variables and features. */
export type Fails = (measures: Record<string, number>) => boolean;

/** The prior's answers with a smooth error, in place of XFOIL's, where only time or failures are measured. */
export function quickEvaluator(problem: Problem, fails: Fails = () => false): Evaluator {
  const space = designSpace(problem);
  // Only XFOIL's results may come without the stall.
  const stall = onlyLimitsReadStall(problem) ? (['clMax', 'stallAlpha'] as const) : [];
  function pointsOf(design: Design, cases: FlowCase[]): PointResult[] {
    if (fails(space.measure(design))) return cases.map(() => ({ status: 'failed', cause: 'No mesh.' }));
    const places = space.variables.map(({ name, min, max }) => (design[name] - min) / (max - min));
    const error = Math.sin(4 * places.reduce((sum, place) => sum + place)) / 50;
    const erring = (sample: Coefficients): Coefficients => ({
      ...omitBy(sample, Number.isNaN),
      ...pick(sample, COEFFICIENTS),
      cd: sample.cd * Math.exp(error),
    });
    // A campaign's cases carry their whole conditions.
    const flows = cases.map(({ flow }) => flow as Condition);
    const wanted = cases.map((each) => [...(each.wanted ?? []), ...stall]);
    return bundledPrior()
      .predict(space.surfaces(design), flows, wanted)
      .map((prediction) => ({
        ...overBand(samplesIn(coefficientsOf(prediction)).map(erring)),
        status: 'confirmed',
      }));
  }
  return {
    solve: async ({ design, cases }) => ({
      evaluation: { source: 'manual', points: pointsOf(design ?? space.home, cases), solverRuns: 0 },
      pressures: [],
    }),
    confirm: async (_job, first) => first,
  };
}
