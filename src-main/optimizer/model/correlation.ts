import { dot, norm } from '../../../src-shared/numerics/vector.ts';
import { TUNING } from '../tuning.ts';
import type { Column } from './outputs.ts';

/** Before any result, only the errors of one output along one band are known to be alike. */
function expectedBetween(first: Column, second: Column): number {
  if (first.output !== second.output || first.point !== second.point) return 0;
  return Math.exp(-Math.abs(first.sample - second.sample) / TUNING.correlation.samples);
}

/**
 * Between the errors of every two columns at one design. `surprises` holds, for each column, by how many
 * deviations each result missed what those before it foretold. Columns that surprise together err together.
 */
export function correlationOf(columns: Column[], surprises: Float64Array[]): number[][] {
  const results = surprises.at(0)?.length ?? 0;
  const learned = results / (results + TUNING.correlation.results);
  const lengths = surprises.map(norm);
  return columns.map((first, row) =>
    columns.map((second, column) => {
      if (row === column) return 1;
      const seen = dot(surprises[row], surprises[column]) / (lengths[row] * lengths[column] || 1);
      return learned * seen + (1 - learned) * expectedBetween(first, second);
    }),
  );
}
