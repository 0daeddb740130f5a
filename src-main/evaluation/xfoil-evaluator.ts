import type { Evaluator, Solution } from './contract.ts';
import type { Answer } from './xfoil/run.ts';
import type { Xfoil } from './xfoil.ts';

export function xfoilEvaluator(xfoil: Xfoil): Evaluator {
  const solutionOf = async (answers: Answer[], solverRuns: number): Promise<Solution> => ({
    evaluation: {
      source: 'xfoil',
      solver: `XFOIL ${(await xfoil.check()).version}`,
      points: answers.map(({ point }) => point),
      solverRuns,
    },
    pressures: answers.map(({ pressure }) => pressure),
  });
  return {
    async solve({ cases }, signal) {
      const { result, solverRuns } = await xfoil.solve(cases, signal);
      return solutionOf(result, solverRuns);
    },
    async confirm({ cases }, { evaluation, pressures }, signal) {
      const first = evaluation.points.map((point, index) => ({ point, pressure: pressures[index] ?? null }));
      const { result, solverRuns } = await xfoil.confirm(cases, first, signal);
      return solutionOf(result, evaluation.solverRuns + solverRuns);
    },
  };
}
