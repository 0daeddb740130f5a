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
    async confirm({ design, cases }, { evaluation, pressures }, signal) {
      const given = evaluation.points.map((point, index) => ({ point, pressure: pressures[index] }));
      // Numbers with no pressures come from a log or a file, and nothing says how they were panelled.
      const first =
        pressures.length > 0 ? { result: given, solverRuns: 0 } : await xfoil.solve(cases, signal);
      const { result, solverRuns } = await (design
        ? xfoil.confirm(cases, first.result, signal)
        : xfoil.confirmBaseline(cases, first.result, signal));
      return solutionOf(result, evaluation.solverRuns + first.solverRuns + solverRuns);
    },
  };
}
