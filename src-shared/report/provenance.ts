import type { Evaluation } from '../flow.ts';

const SOURCES: Record<Evaluation['source'], string> = {
  xfoil: 'XFOIL',
  pool: 'looked up in a pool',
  manual: 'entered by hand',
  command: "the problem's command",
};

/** What gave these results, with the solver's version where it is known. */
export function describeEvaluators(evaluations: Evaluation[]): string[] {
  return [...new Set(evaluations.map(({ source, solver }) => solver ?? SOURCES[source]))];
}
